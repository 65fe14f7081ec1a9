// Implements `stance studio`: serves the page for a folder until Ctrl-C.
#include <thread>

#include "commands.hpp"
#include "console.hpp"
#include "import/files/kinds.hpp"
#include "os/os.hpp"
#include "studio/server/folder_server.hpp"

namespace stance::cli {
namespace {

// It has a thread of its own, because the opener may last as long as the browser.
void open_in_browser(const std::string& address) {
#if defined(_WIN32)
  constexpr const char* opener = "explorer";
  constexpr const char* nowhere = "NUL";
#elif defined(__APPLE__)
  constexpr const char* opener = "open";
  constexpr const char* nowhere = "/dev/null";
#else
  constexpr const char* opener = "xdg-open";
  constexpr const char* nowhere = "/dev/null";
#endif
  std::thread{[=] { os::run_program({opener, address}, nowhere); }}.detach();
}

}  // namespace

ExitStatus execute(const StudioCommand& command, Console& console) {
  os::catch_interrupts();
  const auto server =
      studio::serve_folder(detail::path_of(command.path), {command.encoding}, command.host, command.port);
  console.report(server.diagnostics());
  if (!server) return ExitStatus::failure;
  console.write((*server)->address() + '\n');
  console.flush();
  if (!command.no_open) open_in_browser((*server)->address());
  console.write_stderr("stance: the studio is at this address until you press Ctrl-C\n");
  while (!os::interrupted()) std::this_thread::sleep_for(std::chrono::milliseconds{50});
  return ExitStatus::success;
}

}  // namespace stance::cli

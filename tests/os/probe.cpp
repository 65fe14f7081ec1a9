// Makes the calls of os.hpp and replace.hpp that its first argument names, for test_os.py to observe from outside.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>
#include <thread>

#include "import/files/kinds.hpp"
#include "import/files/replace.hpp"
#include "os/os.hpp"

namespace {

namespace os = stance::cli::os;
using namespace std::chrono_literals;

void say(const std::string& line) { os::write(os::Stream::output, line + "\n"); }

void report(std::error_code error) {
  say(!error                               ? "done"
      : error == std::errc::file_exists    ? "exists"
      : error == std::errc::is_a_directory ? "folder"
                                           : error.message());
}

// Sends the request back. A thread that sleeps uses no processor time, so only "spin" reaches the limit.
int child_main(std::string_view request) {
  std::fputs("noise", stderr);
  std::fflush(stderr);
  os::send_reply(request);
  if (request == "crash") std::abort();
  os::limit_processor_time(1s);
  if (request == "sleep") std::this_thread::sleep_for(1300ms);
  if (request == "spin") {
    for (const std::time_t start = std::time(nullptr); std::time(nullptr) < start + 60;) continue;
  }
  return 7;
}

std::string all_input() {
  std::string all;
  while (const std::optional<std::string> bytes = os::read_input(50ms)) all += *bytes;
  return all;
}

std::string describe(os::Stream stream) {
  const std::optional<os::Terminal> terminal = os::terminal(stream);
  if (!terminal) return "file";
  return stream == os::Stream::input ? "terminal" : "width=" + std::to_string(terminal->width);
}

// Waits for input as the program does, until a request to stop arrives.
void await_interrupt() {
  os::catch_interrupts();
  os::reraise_interrupt();  // There is nothing to raise yet.
  say("ready");
  while (!os::interrupted()) os::read_input(50ms);
  say("caught");
}

}  // namespace

int main(int argc, char** argv) {
  os::start(argc, argv, child_main);
  const std::string action = argc > 1 ? argv[1] : "";
  const std::string word = argc > 2 ? argv[2] : "";
  const std::filesystem::path path = stance::detail::path_of(word);
  if (action == "say") {
    say(word);
    os::write(os::Stream::errors, "error\n");
  } else if (action == "copy") {
    if (os::read_input(50ms) == "") say("waiting");
    say("[" + all_input() + "]");
  } else if (action == "line") {
    std::string line = os::read_input(200ms).value();  // Wine takes over the terminal only when a read starts.
    say("ready");
    while (!line.ends_with('\n')) line += os::read_input(50ms).value();
    say(line.substr(0, line.find_first_of("\r\n")) == word ? "same" : "different");
  } else if (action == "flood") {
    std::error_code error;
    while (!error) error = os::write(os::Stream::output, "line\n");
    return error == std::errc::broken_pipe ? 0 : 1;
  } else if (action == "streams") {
    say(describe(os::Stream::input) + "," + describe(os::Stream::output) + "," + describe(os::Stream::errors));
  } else if (action == "stop") {
    await_interrupt();
    os::reraise_interrupt();
  } else if (action == "hang") {
    await_interrupt();
    std::this_thread::sleep_for(60s);
  } else if (action == "child") {
    const os::ChildResult result = os::run_child(all_input());
    say(result.status == os::ChildResult::out_of_time ? "out of time" : std::to_string(result.status));
    os::write(os::Stream::output, result.reply);
  } else if (action == "folder") {
    const std::filesystem::path first = os::make_temporary_folder();
    const std::filesystem::path second = os::make_temporary_folder();
    say(std::filesystem::remove(first) && std::filesystem::remove(second) ? "two empty folders" : "one folder");
  } else if (action == "quote") {
    say(os::shell_quoted(word));
  } else if (action == "fopen") {
    std::FILE* file = std::fopen(word.c_str(), "wb");
    return file != nullptr ? std::fclose(file) : 1;
  } else if (action == "create") {
    report(stance::detail::create_file(path, all_input()));
  } else if (action == "replace") {
    const std::error_code obstacle = stance::detail::check_replaceable(path);
    report(obstacle ? obstacle : stance::detail::replace_file(path, all_input()));
  } else {
    return 2;
  }
  return 0;
}

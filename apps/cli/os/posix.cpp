// Implements os.hpp for POSIX systems.
#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <initializer_list>
#include <stdexcept>

#include "os/os.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system declares it

namespace stance::cli::os {
namespace {

ChildMain child_function = nullptr;
int reply_descriptor = -1;
std::atomic<int> caught = 0;
std::atomic<std::int64_t> caught_at_ms = 0;

std::error_code last_error() { return {errno, std::generic_category()}; }

// Returns the exit status, or -1 after a crash.
int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int descriptor_of(Stream stream) {
  return stream == Stream::input ? STDIN_FILENO : stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO;
}

std::error_code write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return last_error();
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return {};
}

// Returns "" if the read should be tried again, and nothing at the end of the file.
std::optional<std::string> read_some(int descriptor) {
  std::array<char, 4096> chunk{};
  const ssize_t count = read(descriptor, chunk.data(), chunk.size());
  if (count > 0) return std::string{chunk.data(), static_cast<std::size_t>(count)};
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return "";
  return std::nullopt;
}

void exit_by_signal(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// A second signal ends the program only if it comes a second or more after the first. Some programs, such as
// `timeout`, send the signal twice at once.
void on_signal(int signal) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now_ms = std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
  if (caught == 0) {
    caught_at_ms = now_ms;
    caught = signal;
  } else if (now_ms - caught_at_ms >= 1000) {
    exit_by_signal(signal);
  }
}

// An exception must not unwind into the child's copy of its parent's stack, so this function is noexcept.
[[noreturn]] void run_as_child(std::string_view request, int reply) noexcept {
  reply_descriptor = reply;
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGPROF, [](int) { _exit(ChildResult::out_of_time); });
  sigset_t no_signals;
  sigemptyset(&no_signals);
  sigprocmask(SIG_SETMASK, &no_signals, nullptr);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  _exit(child_function(request));
}

}  // namespace

void start(int /*argc*/, const char* const* /*argv*/, ChildMain child_main) {
  child_function = child_main;
  // With these signals ignored, a failed write returns an error instead of ending the program.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

std::optional<Terminal> terminal(Stream stream) {
  if (isatty(descriptor_of(stream)) == 0) return std::nullopt;
  winsize size{};
  if (ioctl(descriptor_of(stream), TIOCGWINSZ, &size) != 0) return Terminal{};
  return Terminal{.width = size.ws_col};
}

std::error_code write(Stream stream, std::string_view text) { return write_all(descriptor_of(stream), text); }

std::optional<std::string> read_input(std::chrono::milliseconds timeout) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  if (poll(&input, 1, static_cast<int>(timeout.count())) <= 0) return "";
  return read_some(STDIN_FILENO);
}

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // A background job ignores SIGINT, and `nohup` ignores SIGHUP.
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

bool interrupted() { return caught != 0; }

void reraise_interrupt() {
  if (interrupted()) exit_by_signal(caught);
}

std::filesystem::path make_temporary_folder() {
  std::string name = (std::filesystem::temp_directory_path() / "stance-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::system_error{last_error(), "cannot make a temporary folder"};
  return name;
}

std::filesystem::path cache_folder() {
  const char* const chosen = std::getenv("XDG_CACHE_HOME");
  const char* const home = std::getenv("HOME");
  if (chosen != nullptr && chosen[0] == '/') return chosen;
  return home != nullptr && home[0] == '/' ? std::filesystem::path{home} / ".cache" : std::filesystem::path{};
}

std::optional<int> run_program(const std::vector<std::string>& words, const std::filesystem::path& output) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  std::signal(SIGCHLD, SIG_DFL);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  return error != 0 ? std::nullopt : std::optional{wait_for(child)};
}

void* load_function(const std::filesystem::path& library, const char* name) {
  void* const loaded = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const function = loaded == nullptr ? nullptr : dlsym(loaded, name);
  if (function == nullptr) throw std::runtime_error{std::string{"cannot load the compiled charts: "} + dlerror()};
  return function;
}

std::string shell_quoted(std::string_view word) {
  if (word.find_first_of(" !\"#$&'()*;<>?[\\]^`{|}~") == std::string_view::npos) return std::string{word};
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string{"'\\''"} : std::string{letter};
  return quoted + "'";
}

ChildResult run_child(std::string_view request) {
  std::array<int, 2> pipe_ends{};
  if (pipe(pipe_ends.data()) != 0) throw std::system_error{last_error(), "cannot start a child process"};
  std::signal(SIGCHLD, SIG_DFL);  // If our parent left this signal ignored, the child's status would be lost.
  std::fflush(nullptr);           // The child may call exit, which would write buffered text again.
  const pid_t child = fork();
  const std::error_code fork_error = last_error();
  close(pipe_ends[child == 0 ? 0 : 1]);
  if (child == 0) run_as_child(request, pipe_ends[1]);
  ChildResult result;
  while (const std::optional<std::string> bytes = read_some(pipe_ends[0])) result.reply += *bytes;
  close(pipe_ends[0]);
  if (child < 0) throw std::system_error{fork_error, "cannot start a child process"};

  result.status = wait_for(child);
  return result;
}

bool send_reply(std::string_view bytes) { return !write_all(reply_descriptor, bytes); }

void limit_processor_time(std::chrono::seconds limit) {
  itimerval timer{};
  timer.it_value.tv_sec = limit.count();
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace stance::cli::os

// What the program needs from the operating system. CMake builds either posix.cpp or windows.cpp. All text is UTF-8.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace stance::cli::os {

/// The work of a child process. It returns the exit status, which must be from 0 to 99.
using ChildMain = int (*)(std::string_view request);

/// Prepares the process. Call it first in `main`. Windows has no fork, so a child process starts the program again. In
/// such a process, this function runs `child_main` and does not return.
void start(int argc, const char* const* argv, ChildMain child_main);

enum class Stream { input, output, errors };

struct Terminal {
  std::size_t width = 0;  ///< In columns, or 0 if it is not known.
  bool has_escape_codes = true;
};

/// Returns nothing if the stream is not a terminal.
std::optional<Terminal> terminal(Stream stream);

/// Writes all of the text, with no buffer. If nobody reads the pipe any more, the error is `broken_pipe`.
std::error_code write(Stream stream, std::string_view text);

/// Returns the next bytes of standard input, or "" if none arrive in time. Returns nothing at the end of the input.
std::optional<std::string> read_input(std::chrono::milliseconds timeout);

/// After this call, the first request to stop only makes `interrupted` return true. Another request, one second or more
/// later, ends the program. The requests are SIGINT, SIGTERM and SIGHUP, or on Windows Ctrl-C, Ctrl-Break and closing
/// the console.
void catch_interrupts();
bool interrupted();
/// If a request was caught, ends the program as the request would have, so that a script that runs it stops too.
void reraise_interrupt();

/// Makes a new folder in the system's folder for temporary files. Throws std::system_error.
std::filesystem::path make_temporary_folder();

/// The user's folder for files that can be made again. It is empty if there is none, and it may not exist yet.
std::filesystem::path cache_folder();

/// Runs a program from PATH with these words as its command line, and waits for it. All its output goes to the file.
/// Returns its exit status, or nothing if it cannot be started.
std::optional<int> run_program(const std::vector<std::string>& words, const std::filesystem::path& output);

/// Loads a shared library for good, and returns the address of one of its functions. Throws std::runtime_error.
void* load_function(const std::filesystem::path& library, const char* name);

/// Quotes a word, if necessary, so that the system's shell reads it as one argument.
std::string shell_quoted(std::string_view word);

struct ChildResult {
  static constexpr int out_of_time = 100;

  std::string reply;  ///< All that the child sent before it ended.
  int status = 0;     ///< The child's exit status or `out_of_time`. After a crash, it is not 0.
};

/// Runs the `child_main` that `start` was given in a child process, and waits for it. The child's standard error is
/// discarded. Throws std::system_error if the process cannot be started.
ChildResult run_child(std::string_view request);
/// In a child process, adds bytes to the reply. Returns false if that fails.
bool send_reply(std::string_view bytes);
/// In a child process, ends it after this much more processor time. Each call replaces the earlier limit.
void limit_processor_time(std::chrono::seconds limit);

}  // namespace stance::cli::os

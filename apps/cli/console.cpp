// Writes to standard output and standard error, with colours and a progress line on a terminal.
#include "console.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "text.hpp"

namespace stance::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

StreamInfo stream_info_of(int descriptor) {
  StreamInfo stream;
  stream.terminal = isatty(descriptor) != 0;
  stream.colour = stream.terminal && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
  winsize size{};
  if (stream.terminal && ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) stream.width = size.ws_col;
  return stream;
}

bool put(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

}  // namespace

std::string StreamInfo::styled(Style style, std::string_view text) const {
  if (!colour || style == Style::plain) return std::string{text};
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text);
}

Console::Console()
    : output_(stream_info_of(STDOUT_FILENO)),
      errors_(stream_info_of(STDERR_FILENO)),
      input_is_terminal_(isatty(STDIN_FILENO) != 0) {
  // With these signals ignored, a failed write returns an error instead of ending the program.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void Console::flush() {
  if (buffer_.empty()) return;
  leave_prompt();
  if (output_.terminal) erase_progress();
  if (!output_failed() && !put(stdout, buffer_)) write_error_ = errno;
  buffer_.clear();
}

bool Console::close() {
  erase_progress();
  flush();
  if (!output_failed() || write_error_ == EPIPE) return true;
  error("cannot write the output: " + std::generic_category().message(write_error_));
  return false;
}

void Console::write_stderr(std::string_view text) {
  erase_progress();
  leave_prompt();
  flush();
  put(stderr, text);
}

void Console::prompt(std::string_view text) {
  write_stderr(text);
  prompting_ = true;
}

void Console::leave_prompt() {
  if (std::exchange(prompting_, false)) put(stderr, "\n");
}

void Console::report(const Diagnostic& diagnostic) {
  const bool is_error = diagnostic.severity == Severity::error;
  report_as(is_error ? "error:" : "warning:", is_error ? Style::red : Style::yellow, diagnostic);
}

void Console::report_as(std::string_view label, Style style, const Diagnostic& diagnostic) {
  // Without its place, a diagnostic starts with its label.
  Diagnostic placeless = diagnostic;
  placeless.file = placeless.cell = "";
  std::string whole = to_string(diagnostic);
  const std::size_t label_at = whole.size() - to_string(placeless).size();
  const std::string_view text = whole.replace(label_at, whole.find(' ', label_at) - label_at, label);
  if (!errors_.colour) return write_stderr(text);

  // If the diagnostic quotes a cell, its last line underlines the mistake. That line is coloured too.
  const std::size_t body_at = label_at + label.size();
  const std::size_t end = text.size() - 1;
  const std::size_t marker_at = diagnostic.text.empty() ? end : text.rfind('\n', end - 1) + 1;
  write_stderr(fmt::format("{}{}{}{}\n", errors_.styled(Style::bold, text.substr(0, label_at)),
                           errors_.styled(style, label), text.substr(body_at, marker_at - body_at),
                           errors_.styled(style, text.substr(marker_at, end - marker_at))));
}

void Console::report(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
}

void Console::error(std::string_view message) {
  Diagnostic diagnostic;
  diagnostic.file = "stance";
  diagnostic.message = message;
  report(diagnostic);
}

void Console::show_progress(std::string_view line) {
  // The line is cut to the terminal's width, because a line that wraps cannot be erased.
  const std::string shown = padded(line.substr(0, errors_.width - 1), progress_columns_);
  put(stderr, "\r" + shown);
  progress_columns_ = shown.size();
}

void Console::erase_progress() {
  if (progress_columns_ == 0) return;
  put(stderr, fmt::format("\r{:{}}\r", "", progress_columns_));
  progress_columns_ = 0;
}

}  // namespace stance::cli

// Writes to standard output and standard error, with colours and a progress line on a terminal.
#include "console.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <optional>
#include <utility>

#include "os/os.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

StreamInfo stream_info_of(os::Stream stream) {
  StreamInfo info;
  const std::optional<os::Terminal> terminal = os::terminal(stream);
  if (!terminal) return info;
  info.terminal = true;
  info.colour = terminal->has_escape_codes && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
  if (terminal->width > 0) info.width = terminal->width;
  return info;
}

}  // namespace

std::string StreamInfo::styled(Style style, std::string_view text) const {
  if (!colour || style == Style::plain) return std::string{text};
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text);
}

Console::Console()
    : output_(stream_info_of(os::Stream::output)),
      errors_(stream_info_of(os::Stream::errors)),
      input_is_terminal_(os::terminal(os::Stream::input).has_value()) {}

void Console::flush() {
  if (buffer_.empty()) return;
  leave_prompt();
  if (output_.terminal) erase_progress();
  if (!output_failed()) write_error_ = os::write(os::Stream::output, buffer_);
  buffer_.clear();
}

bool Console::close() {
  erase_progress();
  flush();
  if (!output_failed() || write_error_ == std::errc::broken_pipe) return true;
  error("cannot write the output: " + write_error_.message());
  return false;
}

void Console::write_stderr(std::string_view text) {
  erase_progress();
  leave_prompt();
  flush();
  os::write(os::Stream::errors, text);
}

void Console::prompt(std::string_view text) {
  write_stderr(text);
  prompting_ = true;
}

void Console::leave_prompt() {
  if (std::exchange(prompting_, false)) os::write(os::Stream::errors, "\n");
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
  os::write(os::Stream::errors, "\r" + shown);
  progress_columns_ = shown.size();
}

void Console::erase_progress() {
  if (progress_columns_ == 0) return;
  os::write(os::Stream::errors, fmt::format("\r{:{}}\r", "", progress_columns_));
  progress_columns_ = 0;
}

}  // namespace stance::cli

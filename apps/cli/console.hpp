// Writes to standard output and standard error, and keeps the two streams and the progress line in order.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "stance/result.hpp"

namespace stance::cli {

/// A text style. The values are the ANSI escape codes (SGR parameters).
enum class Style { plain = 0, bold = 1, dim = 2, red = 31, green, yellow, blue, magenta, cyan };

/// Describes where an output stream goes: whether it is a terminal, has colours, and how wide it is.
struct StreamInfo {
  bool terminal = false;
  bool colour = false;
  std::size_t width = 120;  ///< In columns.

  std::string styled(Style style, std::string_view text) const;
};

class Console {
 public:
  Console();

  const StreamInfo& output() const { return output_; }
  /// Returns true if a person types the standard input at a terminal.
  bool input_is_terminal() const { return input_is_terminal_; }

  /// Writes to standard output, through a buffer.
  void write(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= buffer_bytes) flush();
  }
  void flush();
  /// Returns true if a write to standard output has failed.
  bool output_failed() const { return static_cast<bool>(write_error_); }
  /// Flushes the output. If some output was lost, reports an error and returns false. A closed pipe is not an error.
  bool close();

  /// Writes to standard error, after it has flushed standard output.
  void write_stderr(std::string_view text);
  void report(const Diagnostic& diagnostic);
  void report(const std::vector<Diagnostic>& diagnostics);
  /// Reports a warning as a hint.
  void report_hint(const Diagnostic& diagnostic) { report_as("hint:", Style::cyan, diagnostic); }
  /// Reports an error that does not come from a sheet.
  void error(std::string_view message);

  /// Shows a prompt. If other output comes before the user answers, that output starts on a new line.
  void prompt(std::string_view text);
  void prompt_answered() { prompting_ = false; }
  void leave_prompt();

  bool can_show_progress() const { return errors_.terminal; }
  /// Shows a line that the next output erases.
  void show_progress(std::string_view line);
  void erase_progress();

 private:
  static constexpr std::size_t buffer_bytes = std::size_t{64} << 10;

  void report_as(std::string_view label, Style style, const Diagnostic& diagnostic);

  StreamInfo output_;
  StreamInfo errors_;
  bool input_is_terminal_;
  std::string buffer_;
  bool prompting_ = false;
  std::error_code write_error_;
  std::size_t progress_columns_ = 0;
};

}  // namespace stance::cli

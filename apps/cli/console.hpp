// Standard output and standard error, kept in order with each other and with the progress line.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "stance/result.hpp"

namespace stance::cli {

/// The values are a terminal's own codes.
enum class Style { plain = 0, bold = 1, dim = 2, red = 31, green, yellow, blue, magenta, cyan };

/// What is at the other end of a stream.
struct Device {
  bool terminal = false;
  bool colour = false;
  std::size_t width = 120;  ///< In columns.

  std::string paint(Style style, std::string_view text) const;
};

class Console {
 public:
  Console();

  const Device& output() const { return output_; }
  /// Whether a person is typing standard input.
  bool attended() const { return attended_; }

  /// Writes to standard output, through a buffer.
  void write(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= buffer_bytes) flush();
  }
  void flush();
  /// Whether standard output has stopped taking text.
  bool broken() const { return write_error_ != 0; }
  /// Flushes. False, with a message, if output was lost; a reader that closed its pipe has lost nothing it wanted.
  bool close();

  /// Writes to standard error.
  void tell(std::string_view text);
  void report(const Diagnostic& diagnostic);
  void report(const std::vector<Diagnostic>& diagnostics);
  /// An error that no sheet is to blame for.
  void error(std::string_view message);

  /// Output that comes before the answer starts on a line of its own.
  void prompt(std::string_view text);
  void prompt_answered() { prompting_ = false; }
  void leave_prompt();

  bool can_show_progress() const { return errors_.terminal; }
  /// Shows a line that the next output erases.
  void show_progress(std::string_view line);
  void erase_progress();

 private:
  static constexpr std::size_t buffer_bytes = std::size_t{64} << 10;

  Device output_;
  Device errors_;
  bool attended_;
  std::string buffer_;
  bool prompting_ = false;
  int write_error_ = 0;
  std::size_t progress_columns_ = 0;
};

}  // namespace stance::cli

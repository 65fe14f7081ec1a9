// Reads standard input one line at a time, and never blocks for long.
#pragma once

#include <optional>
#include <string>

namespace stance::cli {

class LineReader {
 public:
  /// Returns the next line, or nothing if no whole line arrives within 50 ms.
  std::optional<std::string> next();
  /// Returns true if the input is closed and every line has been returned.
  bool ended() const { return closed_ && buffer_.empty(); }

 private:
  void fill();

  std::string buffer_;
  std::size_t searched_ = 0;  // `buffer_` has no line feed before this index.
  bool closed_ = false;
};

}  // namespace stance::cli

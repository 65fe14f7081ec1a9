// Standard input, a line at a time, without blocking for long.
#pragma once

#include <optional>
#include <string>

namespace stance::cli {

class LineReader {
 public:
  /// Nothing if no whole line comes within a moment.
  std::optional<std::string> next();
  /// Whether every line has been given.
  bool ended() const { return closed_ && buffer_.empty(); }

 private:
  void fill();

  std::string buffer_;
  std::size_t searched_ = 0;  // No line ends before here.
  bool closed_ = false;
};

}  // namespace stance::cli

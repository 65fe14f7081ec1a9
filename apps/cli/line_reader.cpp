// Reads lines from standard input with a timeout, so that the caller can do other work while it waits.
#include "line_reader.hpp"

#include <chrono>

#include "os/os.hpp"

namespace stance::cli {

std::optional<std::string> LineReader::next() {
  if (!closed_ && buffer_.find('\n', searched_) == std::string::npos) {
    searched_ = buffer_.size();
    fill();
  }
  const std::size_t end = buffer_.find('\n', searched_);
  if (end == std::string::npos) return std::nullopt;
  std::string line = buffer_.substr(0, end);
  buffer_.erase(0, end + 1);
  searched_ = 0;
  if (line.ends_with('\r')) line.pop_back();  // Windows ends a line with both characters.
  return line;
}

void LineReader::fill() {
  if (const std::optional<std::string> bytes = os::read_input(std::chrono::milliseconds{50})) {
    buffer_ += *bytes;
  } else {
    closed_ = true;
    if (!buffer_.empty()) buffer_ += '\n';
  }
}

}  // namespace stance::cli

// Reads lines from standard input with poll(), so that the caller can do other work while it waits.
#include "line_reader.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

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
  return line;
}

void LineReader::fill() {
  constexpr int timeout_ms = 50;
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  if (poll(&input, 1, timeout_ms) <= 0) return;
  std::array<char, 4096> chunk{};
  const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
  if (count > 0) {
    buffer_.append(chunk.data(), static_cast<std::size_t>(count));
  } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
    closed_ = true;
    if (!buffer_.empty()) buffer_ += '\n';
  }
}

}  // namespace stance::cli

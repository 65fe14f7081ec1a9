// Packs the numbers of a state into few bytes. Unlike a save, these bytes never leave the process, so nothing is
// checked.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace stance::detail {

class StateWriter {
 public:
  void clear() { size_ = 0; }
  std::string_view bytes() const { return {buffer_.data(), size_}; }

  void number(std::uint64_t value) {
    constexpr std::size_t longest = 10;
    if (size_ + longest > buffer_.size()) buffer_.resize(2 * buffer_.size() + longest);
    char* const first = buffer_.data();
    char* next = first + size_;
    for (; value >= 0x80; value >>= 7U) *next++ = static_cast<char>(value | 0x80U);
    *next++ = static_cast<char>(value);
    size_ = static_cast<std::size_t>(next - first);
  }

  /// Most times are small whole numbers.
  void time(double ticks) {
    const bool is_whole =
        ticks >= 0 && ticks < 0x1p52 && static_cast<double>(static_cast<std::int64_t>(ticks)) == ticks;
    number(is_whole ? static_cast<std::uint64_t>(ticks) + 1 : 0);
    if (!is_whole) number(std::bit_cast<std::uint64_t>(ticks));
  }

 private:
  std::string buffer_;
  std::size_t size_ = 0;
};

class StateReader {
 public:
  explicit StateReader(std::string_view bytes) : next_(bytes.data()) {}

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const auto byte = static_cast<unsigned char>(*next_++);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
  }

  std::uint32_t word() { return static_cast<std::uint32_t>(number()); }

  double time() {
    const std::uint64_t whole = number();
    return whole != 0 ? static_cast<double>(whole - 1) : std::bit_cast<double>(number());
  }

 private:
  const char* next_;
};

}  // namespace stance::detail

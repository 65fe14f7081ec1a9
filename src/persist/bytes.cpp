#include "persist/bytes.hpp"

#include <algorithm>
#include <bit>

#include "runtime/clock.hpp"

namespace stance::detail {
namespace {

// A longer name is written out each time, so that one byte of a damaged file cannot stand for a lot of memory.
constexpr std::size_t longest_shared_name = 64;

enum TimeForm : std::uint64_t { fractional_time, endless_time, first_whole_time };

}  // namespace

void ByteWriter::fixed(std::uint64_t number, std::size_t bytes) {
  for (; bytes > 0; --bytes, number >>= 8U) bytes_.push_back(static_cast<char>(number & 0xFFU));
}

void ByteWriter::number(std::uint64_t number) {
  for (; number >= 0x80; number >>= 7U) bytes_.push_back(static_cast<char>((number & 0x7FU) | 0x80U));
  bytes_.push_back(static_cast<char>(number));
}

void ByteWriter::time(double ticks) {
  if (ticks == never) return number(endless_time);
  const std::uint64_t whole = ticks >= 0 && ticks <= 0x1p53 ? static_cast<std::uint64_t>(ticks) : 0;
  if (static_cast<double>(whole) == ticks) return number(first_whole_time + whole);
  number(fractional_time);
  fixed(std::bit_cast<std::uint64_t>(ticks));
}

void ByteWriter::name(std::string_view name) {
  if (name.size() <= longest_shared_name) {
    const auto [entry, is_new] = names_.try_emplace(std::string{name}, names_.size());
    if (!is_new) return number(entry->second + 1);
  }
  number(0);
  blob(name);
}

void ByteWriter::names(const std::vector<std::string>& names) {
  number(names.size());
  for (const std::string& each : names) name(each);
}

void ByteWriter::blob(std::string_view bytes) {
  number(bytes.size());
  bytes_ += bytes;
}

bool ByteReader::expect(bool holds, const char* fault) {
  if (!holds && fault_ == nullptr) {
    fault_ = fault;
    rest_ = {};
  }
  return holds;
}

std::string_view ByteReader::take(std::uint64_t bytes) {
  if (!expect(bytes <= rest_.size(), "it ends too soon")) return "";
  const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(bytes));
  rest_.remove_prefix(taken.size());
  return taken;
}

std::uint64_t ByteReader::fixed(std::size_t bytes) {
  const std::string_view taken = take(bytes);
  std::uint64_t number = 0;
  for (std::size_t index = taken.size(); index-- > 0;) number = number << 8U | static_cast<std::uint8_t>(taken[index]);
  return number;
}

std::uint64_t ByteReader::number(std::uint64_t most) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    const std::uint64_t byte = fixed(1);
    if (!expect(shift < 63 || byte <= 1, "a number is too long")) return 0;
    number |= (byte & 0x7FU) << shift;
    if (byte < 0x80) break;
  }
  return expect(number <= most, "a number is out of range") ? number : 0;
}

std::uint32_t ByteReader::count(std::size_t bytes_each) {
  const std::uint32_t count = word();
  return expect(count <= rest_.size() / bytes_each, "a count is too large") ? count : 0;
}

std::uint32_t ByteReader::index(std::size_t size) {
  const std::uint32_t index = word();
  return expect(index < size, "it refers to something that it does not hold") ? index : 0;
}

double ByteReader::time(double most) {
  const std::uint64_t form = number();
  const double ticks = form == fractional_time ? std::bit_cast<double>(fixed())
                       : form == endless_time  ? never
                                               : static_cast<double>(form - first_whole_time);
  return expect(ticks >= 0 && ticks <= most, "a time is out of range") ? ticks : 0;
}

std::string_view ByteReader::name() {
  if (const std::uint32_t known = index(names_.size() + 1); known > 0) return names_[known - 1];
  const std::string_view name = blob();
  if (name.size() <= longest_shared_name) names_.push_back(name);
  return name;
}

std::vector<std::string> ByteReader::names() {
  std::vector<std::string> names(count());
  for (std::string& each : names) each = name();
  return names;
}

std::string_view ByteReader::blob() { return take(number()); }

}  // namespace stance::detail

// Converts decimal text to a double by exact long division. It uses only integers, so neither compiler flags nor the
// processor's floating-point mode can change a result.
#include "base/decimal.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "base/text.hpp"

namespace stance::detail {
namespace {

class BigUnsigned {
 public:
  explicit BigUnsigned(std::uint32_t value) { multiply_add(1, value); }

  bool is_zero() const { return limbs_.empty(); }

  // The number must not be zero.
  int bit_width() const { return 32 * static_cast<int>(limbs_.size()) - std::countl_zero(limbs_.back()); }

  bool operator<(const BigUnsigned& other) const {
    if (limbs_.size() != other.limbs_.size()) return limbs_.size() < other.limbs_.size();
    return std::lexicographical_compare(limbs_.rbegin(), limbs_.rend(), other.limbs_.rbegin(), other.limbs_.rend());
  }

  void multiply_add(std::uint32_t factor, std::uint32_t addend) {
    std::uint64_t carry = addend;
    for (std::uint32_t& limb : limbs_) {
      carry += std::uint64_t{limb} * factor;
      limb = static_cast<std::uint32_t>(carry);
      carry >>= 32U;
    }
    if (carry != 0) limbs_.push_back(static_cast<std::uint32_t>(carry));
  }

  void multiply_by_power(std::uint32_t base, int exponent) {
    while (exponent > 0) {
      std::uint32_t factor = 1;
      for (; exponent > 0 && factor <= UINT32_MAX / base; --exponent) factor *= base;
      multiply_add(factor, 0);
    }
  }

  // `other` must not be larger than this number.
  void subtract(const BigUnsigned& other) {
    std::uint64_t borrow = 0;
    for (std::size_t at = 0; at < limbs_.size(); ++at) {
      const std::uint64_t taken = borrow + (at < other.limbs_.size() ? other.limbs_[at] : 0);
      borrow = limbs_[at] < taken ? 1 : 0;
      limbs_[at] -= static_cast<std::uint32_t>(taken);
    }
    while (!limbs_.empty() && limbs_.back() == 0) limbs_.pop_back();
  }

 private:
  std::vector<std::uint32_t> limbs_;  // The least significant comes first, and the last is never zero.
};

// The number `significand` * 10 ^ `exponent`.
struct DecimalParts {
  // No number that is halfway between two doubles has more significant digits than this. All that matters about later
  // digits is whether any of them is not zero.
  static constexpr int max_digits = 768;

  BigUnsigned significand{0};
  int digits = 0;
  std::int64_t exponent = 0;
  bool is_truncated = false;

  void append(char digit) {
    if (digits == max_digits) {
      is_truncated = is_truncated || digit != '0';
      ++exponent;
    } else if (digits > 0 || digit != '0') {
      significand.multiply_add(10, static_cast<std::uint32_t>(digit - '0'));
      ++digits;
    }
  }
};

// Reads digits with at most one point among them. Returns false if there is no digit.
bool read_significand(std::string_view text, std::size_t& at, DecimalParts& parts) {
  bool has_digit = false;
  for (bool has_point = false; at < text.size(); ++at) {
    if (is_digit(text[at])) {
      has_digit = true;
      parts.append(text[at]);
      if (has_point) --parts.exponent;
    } else if (text[at] == '.' && !has_point) {
      has_point = true;
    } else {
      break;
    }
  }
  return has_digit;
}

// Reads an exponent such as `e-3`. If there is none, it returns 0 and leaves `at` unchanged.
std::int64_t read_exponent(std::string_view text, std::size_t& at) {
  if (at == text.size() || (text[at] != 'e' && text[at] != 'E')) return 0;
  std::size_t next = at + 1;
  const bool is_negative = text.substr(next).starts_with('-');
  if (is_negative || text.substr(next).starts_with('+')) ++next;
  constexpr std::int64_t limit = INT64_MAX / 16;  // No text has enough digits to make up for an exponent this large.
  std::int64_t exponent = 0;
  for (; next < text.size() && is_digit(text[next]); at = ++next) {
    exponent = std::min(exponent * 10 + (text[next] - '0'), limit);
  }
  return is_negative ? -exponent : exponent;
}

// Returns the bits of the nearest double, or nothing if the number is out of range.
std::optional<std::uint64_t> nearest_double_bits(DecimalParts& parts) {
  if (parts.digits == 0) return 0;
  // Doubles lie between 4e-324 and 2e308. This check also bounds the size of the integers below.
  if (parts.exponent + parts.digits < -323 || parts.exponent + parts.digits > 309) return std::nullopt;

  // The number is `numerator` / `denominator` * 2 ^ `exponent`. The fraction is scaled to be at least 1, and below 2.
  int exponent = static_cast<int>(parts.exponent);
  BigUnsigned& numerator = parts.significand;
  BigUnsigned denominator{1};
  numerator.multiply_by_power(5, exponent);
  denominator.multiply_by_power(5, -exponent);
  const int shift = numerator.bit_width() - denominator.bit_width();
  numerator.multiply_by_power(2, -shift);
  denominator.multiply_by_power(2, shift);
  exponent += shift;
  if (numerator < denominator) {
    numerator.multiply_add(2, 0);
    --exponent;
  }

  const auto next_bit = [&] {
    const bool is_set = !(numerator < denominator);
    if (is_set) numerator.subtract(denominator);
    numerator.multiply_add(2, 0);
    return is_set;
  };
  constexpr int min_exponent = -1022;
  const int precision = 53 - std::max(min_exponent - exponent, 0);  // A denormal has fewer bits.
  if (precision < 0) return std::nullopt;
  std::uint64_t bits = 0;
  for (int count = 0; count < precision; ++count) bits = bits * 2 + (next_bit() ? 1 : 0);
  if (next_bit() && (!numerator.is_zero() || parts.is_truncated || bits % 2 == 1)) ++bits;

  // The leading bit of a normal number adds 1 to the exponent field, and a carry from the rounding adds 1 more.
  bits += static_cast<std::uint64_t>(std::max(exponent - min_exponent, 0)) << 52U;
  constexpr std::uint64_t infinity = std::uint64_t{0x7FF} << 52U;
  if (bits == 0 || bits >= infinity) return std::nullopt;
  return bits;
}

// Most numbers are like this. They need no rounding, and so no large integers.
std::optional<ParsedDecimal> parse_small_whole_number(std::string_view text) {
  constexpr std::size_t most_digits = 9;
  std::int32_t number = 0;
  std::size_t length = 0;
  for (; length < std::min(text.size(), most_digits) && is_digit(text[length]); ++length)
    number = number * 10 + (text[length] - '0');
  const char next = length < text.size() ? text[length] : ' ';
  if (length == 0 || is_digit(next) || next == '.' || next == 'e' || next == 'E') return std::nullopt;
  return ParsedDecimal{.value = static_cast<double>(number), .length = length};
}

}  // namespace

std::optional<ParsedDecimal> parse_decimal(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  ParsedDecimal parsed{.length = is_negative ? 1U : 0U};
  if (const std::optional<ParsedDecimal> whole = parse_small_whole_number(text)) return whole;
  DecimalParts parts;
  if (!read_significand(text, parsed.length, parts)) return std::nullopt;
  parts.exponent += read_exponent(text, parsed.length);
  const std::optional<std::uint64_t> magnitude = nearest_double_bits(parts);
  if (!magnitude) return std::nullopt;
  const std::uint64_t bits = *magnitude | (is_negative ? std::uint64_t{1} << 63U : 0);
  std::memcpy(&parsed.value, &bits, sizeof bits);
  return parsed;
}

}  // namespace stance::detail

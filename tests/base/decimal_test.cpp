// Reading and writing decimal numbers gives the same bits and the same text with every standard library.
#include "base/decimal.hpp"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <utility>

#include "base/text.hpp"

namespace stance::detail {
namespace {

// The bits of a number and the length of its text.
using Reading = std::optional<std::pair<std::uint64_t, std::size_t>>;

Reading reading(double value, std::size_t length) { return {{std::bit_cast<std::uint64_t>(value), length}}; }

Reading parsed(std::string_view text) {
  const std::optional<ParsedDecimal> number = parse_decimal(text);
  return number ? reading(number->value, number->length) : std::nullopt;
}

void expect_value(const std::string& text, double value) {
  EXPECT_EQ(parsed(text), reading(value, text.size())) << text.substr(0, 1000);
}

// Returns the bits of a positive finite double. One in four is a denormal or one of the smallest normal numbers.
std::uint64_t random_bits(std::mt19937_64& random) {
  const std::uint64_t bits = random() % 0x7FEF'FFFF'FFFF'FFFF;
  return random() % 4 == 0 ? bits >> (10 + random() % 50) : bits;
}

// Returns the exact number that is halfway from a double to the next. It has a point, and its last digit is 0.
std::string halfway_above(std::uint64_t bits) {
  const auto exact = [](std::uint64_t of) {
    std::array<char, 1400> text{};
    char* const end =
        std::to_chars(text.data(), &text.back(), std::bit_cast<double>(of), std::chars_format::fixed, 1076).ptr;
    return std::string{text.data(), end};
  };
  std::string sum = "0" + exact(bits + 1);
  std::string lower = exact(bits);
  lower.insert(0, sum.size() - lower.size(), '0');
  int carry = 0;
  for (std::size_t at = sum.size(); at-- > 0;) {
    if (sum[at] == '.') continue;
    carry += (sum[at] - '0') + (lower[at] - '0');
    sum[at] = static_cast<char>('0' + carry % 10);
    carry /= 10;
  }
  for (char& digit : sum) {
    if (digit == '.') continue;
    carry = carry * 10 + (digit - '0');
    digit = static_cast<char>('0' + carry / 2);
    carry %= 2;
  }
  return sum;
}

// Subtracts 1 from the last digit.
std::string just_below(std::string text) {
  const std::size_t last = text.find_last_not_of("0.");
  --text[last];
  for (std::size_t at = last + 1; at < text.size(); ++at) text[at] = text[at] == '.' ? '.' : '9';
  return text;
}

TEST(Decimal, reads_each_form_of_a_number) {
  expect_value("0", 0.0);
  expect_value("-0.0", -0.0);
  expect_value("007", 7);
  expect_value(".5", 0.5);
  expect_value("-5.", -5);
  expect_value("0.1", 0x1.999999999999Ap-4);
  expect_value("1.5E+3", 1500);
  expect_value("1500e-0003", 1.5);
  expect_value("1e23", 0x1.52D02C7E14AF6p76);
}

TEST(Decimal, stops_at_the_end_of_the_number) {
  for (const char* text : {"1.5s", "1.5e", "1.5e+", "1.5e-s", "1.5e+-1", "1.5.2", "1.5,2", "1.5 2"}) {
    EXPECT_EQ(parsed(text), reading(1.5, 3)) << text;
  }
  EXPECT_EQ(parsed("0x10"), reading(0, 1));
  EXPECT_EQ(parsed(std::string_view{"1e12", 3}), reading(10, 3));
}

TEST(Decimal, refuses_text_that_is_not_a_finite_number) {
  for (const char* text : {"", "-", ".", "-.", ".e1", "e1", "+1", " 1", "--1", "inf", "nan"}) {
    EXPECT_EQ(parsed(text), std::nullopt) << text;
  }
}

TEST(Decimal, reads_up_to_the_limits_of_a_double_and_no_further) {
  expect_value("1.7976931348623158e308", std::numeric_limits<double>::max());
  expect_value("2.2250738585072011e-308", 0x0.FFFFFFFFFFFFFp-1022);
  expect_value("2.2250738585072012e-308", 0x1p-1022);
  expect_value("2.4703282292062328e-324", 0x1p-1074);
  expect_value("0e99999999999999999999999", 0);
  for (const char* text : {"1.7976931348623159e308", "9e308", "-1e309", "2.4703282292062327e-324", "1e-324", "-1e-400",
                           "1e18446744073709551617", "1e-18446744073709551617"}) {
    EXPECT_EQ(parsed(text), std::nullopt) << text;
  }
  EXPECT_EQ(parsed(halfway_above(0)), std::nullopt);
  expect_value(halfway_above(0) + "1", 0x1p-1074);
}

TEST(Decimal, rounds_to_nearest_and_breaks_ties_to_even) {
  std::mt19937_64 random{1};
  const auto check = [](std::uint64_t bits) {
    const std::string halfway = halfway_above(bits);
    expect_value(halfway, std::bit_cast<double>(bits + bits % 2));
    expect_value(halfway + "1", std::bit_cast<double>(bits + 1));
    expect_value(just_below(halfway), std::bit_cast<double>(bits));
  };
  // The halfway points near the smallest normal number have the most digits.
  for (const std::uint64_t bits : {0xF'FFFF'FFFF'FFFFU, 0x1F'FFFF'FFFF'FFFEU, 0x1F'FFFF'FFFF'FFFFU}) check(bits);
  for (int round = 0; round < 200; ++round) check(random_bits(random) + 1);
}

// An algorithm that took quadratic time would not finish these.
TEST(Decimal, reads_millions_of_digits) {
  const std::string zeros(3'000'000, '0');
  expect_value("1" + zeros + "e-3000000", 1);
  expect_value("0." + zeros + "25e3000001", 2.5);
  expect_value("1e" + zeros + "2", 100);
  expect_value("9007199254740993." + zeros, 0x1p53);
  expect_value("9007199254740993." + zeros + "1", 0x1p53 + 2);
  expect_value("0." + std::string(zeros.size(), '9'), 1);
  EXPECT_EQ(parsed("1" + zeros), std::nullopt);
}

TEST(Decimal, reads_back_the_shortest_text_of_a_double) {
  std::mt19937_64 random{2};
  for (int round = 0; round < 3000; ++round) {
    const auto number = std::bit_cast<double>(random_bits(random));
    expect_value(shortest_text(number), number);
  }
}

TEST(Decimal, shortest_text_is_the_same_with_every_standard_library) {
  EXPECT_EQ(shortest_text(0.1F), "0.1");
  EXPECT_EQ(shortest_text(-0.0), "-0");
  EXPECT_EQ(shortest_text(10000.0), "10000");
  EXPECT_EQ(shortest_text(100000.0), "1e+05");
  EXPECT_EQ(shortest_text(0x1p-149F), "1e-45");
  EXPECT_EQ(shortest_text(0x1p31F), "2147483648");
  EXPECT_EQ(shortest_text(std::numeric_limits<double>::lowest()), "-1.7976931348623157e+308");
  EXPECT_EQ(shortest_text(-std::numeric_limits<float>::infinity()), "-inf");
  EXPECT_EQ(shortest_text(std::bit_cast<float>(0xFFC0'0000U)), "-nan");
  EXPECT_EQ(shortest_text(std::numeric_limits<double>::signaling_NaN()), "nan");
}

#ifdef __cpp_lib_to_chars
TEST(Decimal, agrees_with_from_chars) {
  std::mt19937_64 random{3};
  const auto pick = [&](std::string_view letters, std::uint64_t most) {
    std::string text(random() % (most + 1), ' ');
    for (char& letter : text) letter = letters[random() % letters.size()];
    return text;
  };
  const auto check = [](const std::string& text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const auto length = static_cast<std::size_t>(end - text.data());
    EXPECT_EQ(parsed(text), error == std::errc{} ? reading(value, length) : std::nullopt) << text;
  };
  for (int round = 0; round < 10'000 && !HasFailure(); ++round) {
    check(pick("00123456789..eE+-s", 10));
    const std::string_view digits = round % 3 == 0 ? "0000000009" : round % 3 == 1 ? "0999999999" : "0123456789";
    std::string text = pick("-", 1);
    text += pick(digits, 20);
    text += "." + pick(digits, round % 50 == 0 ? 1000 : 20);
    check(text + "e" + std::to_string(static_cast<int>(random() % 700) - 360));
  }
}
#endif

}  // namespace
}  // namespace stance::detail

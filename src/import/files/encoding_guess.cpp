// A sheet may hold only two or three characters beyond ASCII, too few for letter statistics. So each encoding prices
// each character by how rare its kind is in that place, roughly in bits, and the cheapest reading wins.
#include <array>
#include <cstddef>
#include <cstdint>

#include "base/text.hpp"
#include "import/files/encoding.hpp"
#include "import/tables/unicode.hpp"

namespace stance::detail {
namespace {

struct Price {
  unsigned bits;
  std::size_t bytes;
};

constexpr Price ascii_price{5, 1};
constexpr Price nonsense_price{30, 1};

// The bytes around a place in the text; 0 past either end.
struct Spot {
  std::string_view text;
  std::size_t at;

  unsigned byte(int offset) const {
    const std::size_t index = at + static_cast<std::size_t>(offset);
    return index < text.size() ? static_cast<unsigned char>(text[index]) : 0;
  }
  bool within(int offset, unsigned low, unsigned high) const { return byte(offset) >= low && byte(offset) <= high; }
  bool is_latin(int offset) const { return within(offset, 'a', 'z') || within(offset, 'A', 'Z'); }
  // A Chinese or Japanese character seldom stands inside a Latin word.
  Price ideograph(unsigned bits) const {
    const bool after_latin = is_latin(-1) && byte(-2) < 0x80;
    return {bits + (after_latin ? 5 : 0) + (is_latin(2) ? 5 : 0), 2};
  }
};

Price price_in_utf8(const Spot& spot) {
  const CodePoint next = first_code_point(spot.text.substr(spot.at));
  if (!next.valid) return nonsense_price;
  return {next.value < 0x100 ? 10U : next.bytes == 2 ? 14U : 12U, next.bytes};
}

Price price_in_gbk(const Spot& spot) {
  if (!spot.within(0, 0x81, 0xFE) || !spot.within(1, 0x40, 0xFE) || spot.byte(1) == 0x7F) return nonsense_price;
  if (spot.byte(1) < 0xA1) return spot.ideograph(22);               // rare and traditional characters
  if (spot.byte(0) == 0xA1 || spot.byte(0) == 0xA3) return {9, 2};  // punctuation and full-width ASCII
  if (spot.within(0, 0xB0, 0xD7)) return spot.ideograph(12);        // everyday characters
  return spot.ideograph(spot.within(0, 0xA2, 0xF7) ? 17 : 22);
}

Price price_in_shift_jis(const Spot& spot) {
  if (spot.within(0, 0xA1, 0xDF)) return {11, 1};  // half-width kana
  const bool leads = spot.within(0, 0x81, 0x84) || spot.within(0, 0x87, 0x9F) || spot.within(0, 0xE0, 0xFC);
  if (!leads || !spot.within(1, 0x40, 0xFC) || spot.byte(1) == 0x7F) return nonsense_price;
  if (spot.byte(0) <= 0x83) return {8, 2};                      // punctuation, full-width ASCII and kana
  if (spot.byte(0) > 0xEA) return spot.ideograph(26);           // makers' additions
  return spot.ideograph(spot.within(0, 0x88, 0x98) ? 12 : 18);  // everyday kanji, or the rest
}

Price price_in_windows_1252(const Spot& spot) {
  const auto among = [&](std::string_view bytes) { return bytes.find(spot.text[spot.at]) != std::string_view::npos; };
  if (among("\x81\x8D\x8F\x90\x9D")) return nonsense_price;
  const unsigned crowded = spot.byte(-1) >= 0x80 ? 5 : 0;
  // Quotes, dashes, the no-break space and the like.
  if (among("\x80\x84\x85\x91\x92\x93\x94\x96\x97\xA0\xA1\xA3\xAB\xB0\xBB\xBF\xD7")) return {8 + crowded, 1};
  if (spot.byte(0) < 0xC0 && !among("\x8C\x9C")) return {16 + crowded, 1};
  const bool capital = spot.within(0, 0xC0, 0xDE);
  const unsigned alone = spot.is_latin(-1) || spot.is_latin(1) ? 0 : 3;
  return {(!capital ? 8U : spot.within(-1, 'a', 'z') ? 15U : 10U) + alone + crowded, 1};
}

struct Candidate {
  std::string_view name;
  Price (*price)(const Spot&);
};

constexpr std::array<Candidate, 4> known_encodings{{{"", price_in_utf8},
                                                    {"Windows-1252", price_in_windows_1252},
                                                    {"GBK", price_in_gbk},
                                                    {"Shift-JIS", price_in_shift_jis}}};

}  // namespace

std::string_view guess_encoding(std::string_view bytes) {
  // The heading 状态 in GBK happens to be valid UTF-8, where it makes no sense.
  if (is_utf8(bytes) && bytes.find("\xD7\xB4\xCC\xAC") == std::string_view::npos) return {};
  std::string_view best;
  std::uint64_t lowest = UINT64_MAX;
  for (const Candidate& candidate : known_encodings) {
    std::uint64_t bits = 0;
    for (Spot spot{bytes, 0}; spot.at < bytes.size();) {
      const Price price = spot.byte(0) < 0x80 ? ascii_price : candidate.price(spot);
      bits += price.bits;
      spot.at += price.bytes;
    }
    if (bits >= lowest) continue;
    lowest = bits;
    best = candidate.name;
  }
  return best;
}

}  // namespace stance::detail

// Chooses the encoding of a file, and converts its text with iconv.
#include "import/files/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "import/tables/unicode.hpp"

namespace stance::detail {
namespace {

// Returns iconv's name for an encoding. Spreadsheets write Microsoft's variants, so those are chosen. Strict Shift-JIS
// would also turn a backslash into a yen sign.
std::string iconv_name(std::string_view name) {
  std::string key = fold(name);
  std::erase_if(key, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
  if (key == "shiftjis" || key == "sjis" || key == "windows31j" || key == "windows932") return "CP932";
  if (key == "gb2312" || key == "cp936" || key == "windows936") return "GBK";
  if (key == "windows1252") return "CP1252";
  if (key == "utf8" || key == "utf8sig") return "UTF-8";
  if (key == "utf16" || key == "utf16le") return "UTF-16LE";
  if (key == "utf16be") return "UTF-16BE";
  if (key == "latin1") return "ISO-8859-1";
  return std::string{name};
}

enum class Direction { to_utf8, from_utf8 };

// Returns nothing if there is no such encoding.
std::optional<std::string> converted(std::string_view bytes, std::string_view encoding,
                                     Direction direction = Direction::to_utf8) {
  // To iconv, a name with no letters means the locale's encoding, and `//IGNORE` would drop what it cannot read.
  if (word_length(encoding) == 0 || encoding.find('/') != std::string_view::npos) return std::nullopt;
  const std::string name = iconv_name(encoding);
  iconv_t converter =
      direction == Direction::to_utf8 ? iconv_open("UTF-8", name.c_str()) : iconv_open(name.c_str(), "UTF-8");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string source{bytes};
  std::string text;
  char* from = source.data();
  std::array<char, 4096> buffer{};
  for (std::size_t left = source.size(), flushes = 1; left > 0 || flushes-- > 0;) {
    char* to = buffer.data();
    std::size_t room = buffer.size();
    const std::size_t result = iconv(converter, left > 0 ? &from : nullptr, &left, &to, &room);
    const bool is_invalid = result == static_cast<std::size_t>(-1) && errno != E2BIG && left > 0;
    text.append(buffer.data(), to);
    if (is_invalid) {
      text += invalid_byte;
      ++from;
      --left;
    }
  }
  iconv_close(converter);
  return text;
}

}  // namespace

bool is_known_encoding(std::string_view name) { return converted({}, name).has_value(); }

// The encoding is the one that gives the old bytes back, and the result must read as the new text.
std::optional<std::string> encode_like(std::string_view text, std::string_view old_bytes, std::string_view encoding) {
  const std::string old_text = decode(old_bytes, encoding).text;
  for (const std::string_view name : {encoding, guess_encoding(old_bytes), std::string_view{"UTF-8"},
                                      std::string_view{"UTF-16LE"}, std::string_view{"UTF-16BE"}}) {
    for (const std::string& mark : {std::string{}, std::string{byte_order_mark}}) {
      if (converted(mark + old_text, name, Direction::from_utf8) != old_bytes) continue;
      std::optional<std::string> bytes = converted(mark + std::string{text}, name, Direction::from_utf8);
      return bytes && is_utf8(text) && decode(*bytes, encoding).text == text ? bytes : std::nullopt;
    }
  }
  return std::nullopt;
}

Decoded decode(std::string_view bytes, std::string_view encoding) {
  if (bytes.starts_with(byte_order_mark)) return {std::string{bytes.substr(byte_order_mark.size())}};
  if (std::optional<std::string> text = from_utf16(bytes)) return {std::move(*text)};
  if (std::optional<std::string> text = converted(bytes, encoding)) {
    const bool looks_like_utf8 = *text != bytes && is_utf8(bytes) && guess_encoding(bytes).empty();
    return {std::move(*text), looks_like_utf8
                                  ? "this file looks like UTF-8, but is read as " + std::string{encoding} + ", as asked"
                                  : ""};
  }
  const std::string guess{guess_encoding(bytes)};
  std::optional<std::string> text = converted(bytes, guess);
  if (!text) return {std::string{bytes}};
  return {std::move(*text), "this file is not UTF-8, and is read as " + guess +
                                ", which is a guess; save it as UTF-8, or name its encoding with --encoding"};
}

}  // namespace stance::detail

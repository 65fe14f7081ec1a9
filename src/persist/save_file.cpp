#include "persist/save_file.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/text.hpp"

namespace stance {
namespace detail {
namespace {

// The first byte is no text, and the last shows a change of line ends.
constexpr std::string_view save_magic = "\x89STANCE\n";
constexpr std::uint32_t format_version = 1;
constexpr std::size_t length_offset = 16;
constexpr std::size_t header_bytes = 40;
constexpr std::size_t checksum_bytes = 4;

// As in zlib and PNG.
std::uint32_t crc32(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> entries{};
    for (std::uint32_t byte = 0; byte < entries.size(); ++byte) {
      std::uint32_t bits = byte;
      for (int round = 0; round < 8; ++round) bits = bits >> 1U ^ ((bits & 1U) != 0 ? 0xEDB88320 : 0);
      entries[byte] = bits;
    }
    return entries;
  }();
  std::uint32_t crc = 0xFFFFFFFF;
  for (const char byte : bytes) crc = table[(crc ^ static_cast<std::uint8_t>(byte)) & 0xFFU] ^ crc >> 8U;
  return ~crc;
}

struct SaveHeader {
  explicit SaveHeader(std::string_view bytes) {
    ByteReader reader{bytes};
    reader.fixed(save_magic.size());
    version = reader.fixed(4);
    kind = static_cast<SaveKind>(reader.fixed(4));
    length = reader.fixed();
    tick = static_cast<std::int64_t>(reader.fixed());
    rate = std::bit_cast<double>(reader.fixed());
  }

  std::uint64_t version;
  SaveKind kind;
  std::uint64_t length;
  std::int64_t tick;
  double rate;
};

// Empty if nothing is wrong.
std::string envelope_fault(std::string_view bytes) {
  if (bytes.empty()) return "this save is empty";
  if (!bytes.starts_with(save_magic) && !save_magic.starts_with(bytes)) return "this is not a Stance save";
  const std::string cut = "this save is cut short: it has " + with_commas(bytes.size());
  if (bytes.size() < header_bytes + checksum_bytes) return cut + (bytes.size() == 1 ? " byte" : " bytes");
  const SaveHeader header{bytes};
  const std::size_t end = bytes.size() - checksum_bytes;
  const bool is_whole = crc32(bytes.substr(0, end)) == ByteReader{bytes.substr(end)}.fixed(checksum_bytes);
  if (header.version > format_version) {
    return std::string{is_whole ? "this save is" : "this save is damaged, or"} +
           " from a newer Stance: its format is version " + std::to_string(header.version) +
           ", and this one reads up to " + std::to_string(format_version);
  }
  if (header.length > bytes.size()) return cut + " of its " + with_commas(header.length) + " bytes";
  if (!is_whole || header.length != bytes.size()) return "this save is damaged: its checksum does not match";
  const bool is_sound = header.version > 0 && header.kind >= SaveKind::world && header.kind <= SaveKind::recording &&
                        header.tick >= 0 && header.tick <= std::int64_t{1} << 53 && std::isfinite(header.rate) &&
                        header.rate > 0;
  return is_sound ? "" : "this save is damaged: its header is not valid";
}

std::string noun_for(SaveKind kind) {
  return kind == SaveKind::world ? "a saved world" : kind == SaveKind::machine ? "a saved machine" : "a recording";
}

std::string rate_text(double rate) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), rate).ptr};
}

void overwrite(std::string& bytes, std::size_t offset, std::uint64_t number, std::size_t size) {
  ByteWriter writer;
  writer.fixed(number, size);
  bytes.replace(offset, size, writer.bytes());
}

std::string_view body_of(std::string_view bytes) {
  require(!bytes.empty(), "a Save cannot be restored after it was moved from");
  return bytes.substr(header_bytes, bytes.size() - header_bytes - checksum_bytes);
}

}  // namespace

Save make_save(std::string bytes, std::string file) {
  const SaveHeader header{bytes};
  Save save;
  save.bytes_ = std::move(bytes);
  save.file_ = std::move(file);
  save.tick_ = header.tick;
  save.rate_ = header.rate;
  return save;
}

const std::string& file_of(const Save& save) { return save.file_; }

void reseal(std::string& bytes) {
  if (bytes.size() < header_bytes + checksum_bytes) return;
  const std::size_t end = bytes.size() - checksum_bytes;
  overwrite(bytes, length_offset, bytes.size(), 8);
  overwrite(bytes, end, crc32(std::string_view{bytes}.substr(0, end)), checksum_bytes);
}

Save seal(SaveKind kind, const Clock& clock, std::string_view body) {
  ByteWriter header;
  header.fixed(format_version, 4);
  header.fixed(static_cast<std::uint32_t>(kind), 4);
  header.fixed(0);
  header.fixed(static_cast<std::uint64_t>(clock.tick));
  header.fixed(std::bit_cast<std::uint64_t>(clock.rate));
  std::string bytes;
  bytes.reserve(header_bytes + body.size() + checksum_bytes);
  bytes.append(save_magic).append(header.bytes()).append(body).append(checksum_bytes, 0);
  reseal(bytes);
  return make_save(std::move(bytes), {});
}

SaveReader::SaveReader(const Save& save, SaveKind kind, double rate, Diagnostics& errors)
    : ByteReader(body_of(save.bytes())), place_{std::make_shared<const std::string>(file_of(save))}, errors_(errors) {
  if (const SaveKind actual = SaveHeader{save.bytes()}.kind; actual != kind) {
    refuse("this is " + noun_for(actual) + ", not " + noun_for(kind));
  } else if (save.rate() != rate) {
    refuse("this save was made at a rate of " + rate_text(save.rate()) + " ticks a second, and cannot go on at " +
           rate_text(rate));
  }
}

void SaveReader::refuse(std::string reason) {
  if (failed()) return;
  errors_.error(place_, std::move(reason));
  refused_ = true;
  expect(false, "it is refused");
}

bool SaveReader::finish() {
  expect(at_end(), "it goes on past its end");
  if (failed() && !refused_) errors_.error(place_, std::string{"this save is damaged: "} + fault());
  return !failed();
}

}  // namespace detail

Result<Save> Save::from_bytes(std::string bytes, std::string file) {
  if (std::string fault = detail::envelope_fault(bytes); !fault.empty()) {
    return Result<Save>{std::vector<Diagnostic>{{Severity::error, std::move(file), {}, std::move(fault), {}}}};
  }
  return Result<Save>{detail::make_save(std::move(bytes), std::move(file))};
}

}  // namespace stance

#include "persist/save_file.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "stance/detail/floats.hpp"

namespace stance {
namespace detail {
namespace {

// The first byte is not text, and the last one shows whether something has converted the file's line ends.
constexpr std::string_view save_magic = "\x89STANCE\n";
constexpr std::uint32_t format_version = 2;
constexpr std::size_t header_bytes = 40;
constexpr std::size_t checksum_bytes = 4;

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

// Returns an empty string if nothing is wrong.
std::string header_or_checksum_fault(std::string_view bytes) {
  if (bytes.empty()) return "this save is empty";
  if (!bytes.starts_with(save_magic) && !save_magic.starts_with(bytes)) return "this is not a Stance save";
  const std::string cut = "this save is cut short: it has " + with_commas(bytes.size());
  if (bytes.size() < header_bytes + checksum_bytes) return cut + (bytes.size() == 1 ? " byte" : " bytes");
  const SaveHeader header{bytes};
  const std::size_t end = bytes.size() - checksum_bytes;
  const bool checksum_matches =
      save_checksum(bytes.substr(0, end)) == ByteReader{bytes.substr(end)}.fixed(checksum_bytes);
  if (header.version > format_version) {
    return std::string{checksum_matches ? "this save is" : "this save is damaged, or"} +
           " from a newer Stance: its format is version " + std::to_string(header.version) +
           ", and this one reads up to " + std::to_string(format_version);
  }
  if (header.length > bytes.size()) return cut + " of its " + with_commas(header.length) + " bytes";
  if (!checksum_matches || header.length != bytes.size()) return "this save is damaged: its checksum does not match";
  const bool is_valid = header.version > 0 && header.kind >= SaveKind::world && header.kind <= SaveKind::agents &&
                        header.tick >= 0 && header.tick <= std::int64_t{1} << 53 && detail::is_finite(header.rate) &&
                        header.rate > 0;
  return is_valid ? "" : "this save is damaged: its header is not valid";
}

std::string noun_for(SaveKind kind) {
  constexpr std::array nouns{"a saved world", "a saved machine", "a recording", "a recording of a machine",
                             "a save of extracted agents or of a letter"};
  return nouns[static_cast<std::size_t>(kind) - 1];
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

std::uint32_t version_of(const Save& save) { return static_cast<std::uint32_t>(SaveHeader{save.bytes()}.version); }

std::uint32_t save_checksum(std::string_view bytes) {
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

Result<Save> finish_save(SaveKind kind, const Clock& clock, const ByteWriter& body, const Diagnostics& errors) {
  if (errors.failed()) return Result<Save>{errors.sorted()};
  const std::size_t length = header_bytes + body.bytes().size() + checksum_bytes;
  ByteWriter header;
  header.fixed(body.version(), 4);
  header.fixed(static_cast<std::uint32_t>(kind), 4);
  header.fixed(length);
  header.fixed(static_cast<std::uint64_t>(clock.tick));
  header.fixed(std::bit_cast<std::uint64_t>(clock.rate));
  std::string bytes;
  bytes.reserve(length);
  bytes.append(save_magic).append(header.bytes()).append(body.bytes());
  ByteWriter checksum;
  checksum.fixed(save_checksum(bytes), checksum_bytes);
  return Result<Save>{make_save(std::move(bytes) + checksum.bytes(), {}), errors.sorted()};
}

SaveReader::SaveReader(const Save& save, SaveKind kind, double rate, Diagnostics& errors)
    : ByteReader(body_of(save.bytes())), place_{std::make_shared<const std::string>(file_of(save))}, errors_(errors) {
  if (const SaveKind actual = SaveHeader{save.bytes()}.kind; actual != kind) {
    refuse("this is " + noun_for(actual) + ", not " + noun_for(kind));
  } else if (save.rate() != rate) {
    refuse("this save was made at a rate of " + shortest_text(save.rate()) + " ticks a second, and cannot go on at " +
           shortest_text(rate));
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
  if (std::string fault = detail::header_or_checksum_fault(bytes); !fault.empty()) {
    return Result<Save>{std::vector<Diagnostic>{{Severity::error, std::move(file), {}, std::move(fault), {}}}};
  }
  return Result<Save>{detail::make_save(std::move(bytes), std::move(file))};
}

}  // namespace stance

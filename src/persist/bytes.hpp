// Writes and reads the numbers and names that a save is made of. docs/save-format.md describes them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace stance::detail {

class ByteWriter {
 public:
  void fixed(std::uint64_t number, std::size_t bytes = 8);
  void number(std::uint64_t number);
  void flag(bool value) { number(value ? 1 : 0); }
  void time(double ticks);
  void name(std::string_view name);
  void names(const std::vector<std::string>& names);
  void blob(std::string_view bytes);

  const std::string& bytes() const { return bytes_; }

  /// A file has the oldest version of the format that can hold it.
  std::uint32_t version() const { return version_; }
  void require_version(std::uint32_t version) { version_ = std::max(version_, version); }

 private:
  std::uint32_t version_ = 1;
  std::string bytes_;
  std::unordered_map<std::string, std::size_t> names_;
};

/// After the first fault, every read returns zero. A caller need only check `failed` before it trusts what it has read.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t fixed(std::size_t bytes = 8);
  std::uint64_t number(std::uint64_t most = ~std::uint64_t{0});
  std::uint32_t word() { return static_cast<std::uint32_t>(number(0xFFFFFFFF)); }
  bool flag() { return number(1) != 0; }
  template <class Enum>
  Enum enumerator(Enum last) {
    return static_cast<Enum>(number(static_cast<std::uint64_t>(last)));
  }
  /// Reads a count of items that each take at least `bytes_each`. It is a fault if the file is too short for them.
  std::uint32_t count(std::size_t bytes_each = 1);
  /// Reads an index, which must be less than `size`.
  std::uint32_t index(std::size_t size);
  /// Reads a time in ticks, which must be from 0 to `most`.
  double time(double most);
  std::string_view name();
  std::vector<std::string> names();
  std::string_view blob();

  /// Records the fault unless `holds` is true. Returns `holds`.
  bool expect(bool holds, const char* fault);
  bool failed() const { return fault_ != nullptr; }
  /// Returns the first fault, such as "a count is too large".
  const char* fault() const { return fault_; }
  bool at_end() const { return rest_.empty(); }

 private:
  std::string_view take(std::uint64_t bytes);

  std::string_view rest_;
  std::vector<std::string_view> names_;
  const char* fault_ = nullptr;
};

}  // namespace stance::detail

// The numbers and names that a save is made of; docs/save-format.md describes them.
#pragma once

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
  void time(double ticks);
  void name(std::string_view name);
  void names(const std::vector<std::string>& names);
  void blob(std::string_view bytes);

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
  std::unordered_map<std::string, std::size_t> names_;
};

/// After the first fault it gives zeros, so a caller need only look at `failed` before it trusts what it has read.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t fixed(std::size_t bytes = 8);
  std::uint64_t number(std::uint64_t most = ~std::uint64_t{0});
  std::uint32_t word() { return static_cast<std::uint32_t>(number(0xFFFFFFFF)); }
  bool flag() { return number(1) != 0; }
  /// Of items that take at least `bytes_each`, so that no count is larger than the file can back.
  std::uint32_t count(std::size_t bytes_each = 1);
  /// A place among `size` items.
  std::uint32_t index(std::size_t size);
  /// From 0 to `most`.
  double time(double most);
  std::string_view name();
  std::vector<std::string> names();
  std::string_view blob();

  /// Returns `holds`.
  bool expect(bool holds, const char* fault);
  bool failed() const { return fault_ != nullptr; }
  /// Such as "a count is too large".
  const char* fault() const { return fault_; }
  bool at_end() const { return rest_.empty(); }

 private:
  std::string_view take(std::uint64_t bytes);

  std::string_view rest_;
  std::vector<std::string_view> names_;
  const char* fault_ = nullptr;
};

}  // namespace stance::detail

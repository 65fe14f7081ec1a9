// Names that ignore ASCII case, and print as first declared.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "stance/message.hpp"

namespace stance::detail {

/// As hash_name, but letter case counts.
constexpr std::uint64_t hash_exactly(std::string_view name) {
  std::uint64_t hash = ~empty_hash;
  for (const char letter : name) hash = extend_hash(hash, letter) + (letter == fold(letter) ? 0 : 0x9E3779B97F4A7C15);
  return hash;
}

/// Goes by the names' hashes alone, as the running engine does, so a collision shows at load as a name taken twice.
template <class T>
class NameTable {
 public:
  static constexpr std::size_t absent = ~std::size_t{0};

  /// Call it while the table is empty. Names are then found only by their text.
  void keep_case() { keeps_case_ = true; }

  /// False, changing nothing, if the name is taken.
  bool add(std::string_view name, T value) {
    if (!places_.emplace(hash(name), names_.size()).second) return false;
    names_.emplace_back(name);
    values_.push_back(std::move(value));
    return true;
  }

  /// Its place in `names`, or `absent`.
  std::size_t place(std::uint64_t key) const {
    const auto found = places_.find(key);
    return found == places_.end() ? absent : found->second;
  }

  const T* find(std::uint64_t key) const {
    const std::size_t found = place(key);
    return found == absent ? nullptr : &values_[found];
  }
  const T* find(std::string_view name) const { return find(hash(name)); }
  const T* find_named(const Name& name) const { return keeps_case_ ? find(name.name()) : find(key_of(name)); }
  bool contains(std::string_view name) const { return place(hash(name)) != absent; }

  /// How a name that is in the table was first written.
  const std::string& spelling(std::string_view name) const { return names_[place(hash(name))]; }

  /// In the order they were added.
  const std::vector<std::string>& names() const { return names_; }

 private:
  std::uint64_t hash(std::string_view name) const { return keeps_case_ ? hash_exactly(name) : hash_name(name); }

  bool keeps_case_ = false;
  std::unordered_map<std::uint64_t, std::size_t> places_;
  std::vector<std::string> names_;
  std::vector<T> values_;
};

}  // namespace stance::detail

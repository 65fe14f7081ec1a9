// A table of values by name. It ignores ASCII letter case, and remembers how each name was first spelt.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "stance/message.hpp"

namespace stance::detail {

/// Like hash_name, except that letter case matters.
constexpr std::uint64_t hash_exactly(std::string_view name) {
  std::uint64_t hash = ~empty_hash;
  for (const char letter : name) hash = extend_hash(hash, letter) + (letter == fold(letter) ? 0 : 0x9E3779B97F4A7C15);
  return hash;
}

/// It compares only hashes, as the running engine does. So a collision is reported at load, as a name that is used
/// twice.
template <class T>
class NameTable {
 public:
  static constexpr std::size_t absent = ~std::size_t{0};

  /// Makes letter case matter. The table must be empty. After this, names cannot be found by their hash_name.
  void keep_case() { keeps_case_ = true; }

  /// Returns false, and changes nothing, if the name is already in the table.
  bool add(std::string_view name, T value) {
    if (!places_.emplace(hash(name), names_.size()).second) return false;
    names_.emplace_back(name);
    values_.push_back(std::move(value));
    return true;
  }

  /// Returns the index in `names` of the name with this hash, or `absent`.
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
  /// The name must be in the table.
  T& at(std::string_view name) { return values_[place(hash(name))]; }
  bool contains(std::string_view name) const { return place(hash(name)) != absent; }

  /// Returns the first spelling of a name. The name must be in the table.
  const std::string& spelling(std::string_view name) const { return names_[place(hash(name))]; }

  /// Returns the names in the order in which they were added.
  const std::vector<std::string>& names() const { return names_; }

 private:
  std::uint64_t hash(std::string_view name) const { return keeps_case_ ? hash_exactly(name) : hash_name(name); }

  bool keeps_case_ = false;
  std::unordered_map<std::uint64_t, std::size_t> places_;
  std::vector<std::string> names_;
  std::vector<T> values_;
};

}  // namespace stance::detail

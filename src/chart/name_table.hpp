// Names that ignore ASCII case, and print as first declared.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "stance/detail/hash.hpp"

namespace stance::detail {

/// Goes by the names' hashes alone, as the running engine does, so a collision shows at load as a name taken twice.
template <class T>
class NameTable {
 public:
  static constexpr std::size_t absent = ~std::size_t{0};

  /// False, changing nothing, if the name is taken.
  bool add(std::string_view name, T value) {
    if (!places_.emplace(hash_name(name), names_.size()).second) return false;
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
  const T* find(std::string_view name) const { return find(hash_name(name)); }
  bool contains(std::string_view name) const { return place(hash_name(name)) != absent; }

  /// How a name that is in the table was first written.
  const std::string& spelling(std::string_view name) const { return names_[place(hash_name(name))]; }

  /// In the order they were added.
  const std::vector<std::string>& names() const { return names_; }

 private:
  std::unordered_map<std::uint64_t, std::size_t> places_;
  std::vector<std::string> names_;
  std::vector<T> values_;
};

}  // namespace stance::detail

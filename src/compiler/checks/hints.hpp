// Collects hints. A hint is about a likely mistake, so it has a name by which an author can silence it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/cell.hpp"
#include "stance/result.hpp"

namespace stance::detail::checks {

enum class HintKind : std::uint8_t {
  misspelt_trigger,
  similar_event,
  only_way_out,
  test_gap,
  test_overlap,
  mutual_wait,
  repeated_chance,
  skipped_row,
  child_first,
  unshared_variable,
  added_row,
};

/// The names, in the order of HintKind. Sheets and build scripts hold them, so they can never change.
inline constexpr std::array<std::string_view, 11> hint_names{
    "misspelt-trigger", "similar-event", "only-way-out", "test-gap",          "test-overlap", "mutual-wait",
    "repeated-chance",  "skipped-row",   "child-first",  "unshared-variable", "added-row"};

/// The kind that has this name, in any letter case.
std::optional<HintKind> find_hint_kind(std::string_view name);

struct Hint {
  std::string_view name;
  Diagnostic diagnostic;
  Place place;
};

class Hints {
 public:
  void silence(HintKind kind) { silenced_[static_cast<std::size_t>(kind)] = true; }

  /// Adds a hint, unless its kind is silenced or one of `notes` names it. These are the notes of the rows it is about.
  void add(HintKind kind, const Cell& cell, std::initializer_list<std::string_view> notes, std::string message);

  /// Whether some hints were left out because there are too many.
  bool overflowed() const { return overflowed_; }
  /// Returns the hints, sorted by file, row and column.
  std::vector<Hint> sorted() const;

 private:
  std::array<bool, hint_names.size()> silenced_{};
  std::vector<Hint> hints_;
  bool overflowed_ = false;
};

}  // namespace stance::detail::checks

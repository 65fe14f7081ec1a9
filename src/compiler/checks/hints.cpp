#include "compiler/checks/hints.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail::checks {
namespace {

// Whether the name is in the note, and is not a part of a longer word.
bool note_mentions(std::string_view note, std::string_view name) {
  const std::string text = ' ' + fold(note) + ' ';
  const auto is_letter = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
    if (!is_letter(text[at - 1]) && !is_letter(text[at + name.size()])) return true;
  }
  return false;
}

}  // namespace

std::optional<HintKind> find_hint_kind(std::string_view name) {
  for (std::size_t kind = 0; kind < hint_names.size(); ++kind) {
    if (same_name(name, hint_names[kind])) return static_cast<HintKind>(kind);
  }
  return std::nullopt;
}

void Hints::add(HintKind kind, const Cell& cell, std::initializer_list<std::string_view> notes, std::string message) {
  const std::string_view name = hint_names[static_cast<std::size_t>(kind)];
  const auto silences = [&](std::string_view note) { return note_mentions(note, name); };
  if (overflowed_ || silenced_[static_cast<std::size_t>(kind)] || std::any_of(notes.begin(), notes.end(), silences))
    return;
  Hint hint{name, diagnose(Severity::warning, cell, cell.text, std::move(message)), cell.place};
  const auto is_same = [&](const Hint& known) {
    return known.place.row == hint.place.row && known.diagnostic.file == hint.diagnostic.file &&
           known.diagnostic.cell == hint.diagnostic.cell && known.diagnostic.message == hint.diagnostic.message;
  };
  if (std::any_of(hints_.begin(), hints_.end(), is_same)) return;
  overflowed_ = hints_.size() == limits::diagnostics;
  if (!overflowed_) hints_.push_back(std::move(hint));
}

std::vector<Hint> Hints::sorted() const {
  std::vector<Hint> list = hints_;
  std::stable_sort(list.begin(), list.end(), [](const Hint& a, const Hint& b) {
    return std::tie(a.diagnostic.file, a.place.row, a.place.column) <
           std::tie(b.diagnostic.file, b.place.row, b.place.column);
  });
  return list;
}

}  // namespace stance::detail::checks

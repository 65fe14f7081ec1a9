#include "base/diagnostics.hpp"

#include <algorithm>
#include <cstdio>
#include <functional>
#include <numeric>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail {
namespace {

std::string cell_name(const Place& place) {
  if (place.row == 0) return {};
  std::string name;
  for (std::uint32_t column = place.column; column > 0; column = (column - 1) / 26) {
    name.insert(name.begin(), static_cast<char>('A' + (column - 1) % 26));
  }
  return name + std::to_string(place.row);
}

bool points_into(std::string_view part, std::string_view whole) {
  const std::less_equal<> not_after;
  return not_after(whole.data(), part.data()) && not_after(part.data() + part.size(), whole.data() + whole.size());
}

// Insertions, deletions, replacements and swaps of neighbours each count as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

Diagnostic diagnose(Severity severity, const Cell& cell, std::string_view part, std::string message) {
  if (!points_into(part, cell.text)) part = cell.text;
  return {.severity = severity,
          .file = cell.place.file ? *cell.place.file : std::string{},
          .cell = cell_name(cell.place),
          .message = std::move(message),
          .text = cell.text,
          .offset = static_cast<std::size_t>(part.data() - cell.text.data()),
          .length = part.size()};
}

std::string place_text(const Place& place) {
  const std::string file = place.file ? *place.file : std::string{};
  return file + (file.empty() || place.row == 0 ? "" : ":") + cell_name(place);
}

// Of a long chain it names the first uses and the last.
std::string use_note(const UseSite* innermost) {
  constexpr std::size_t most = 3;
  std::string note;
  std::size_t count = 0;
  for (const UseSite* use = innermost; use != nullptr; use = use->outer.get(), ++count) {
    if (count >= most && use->outer != nullptr) continue;
    note += (count == 0      ? " (used at "
             : count <= most ? ", which is used at "
                             : ", and at last at ") +
            place_text(use->place);
  }
  return note.empty() ? note : note + ")";
}

void report_to(const Reporter& reporter, const Diagnostic& diagnostic) {
  if (reporter) return reporter(diagnostic);
  std::fputs(to_string(diagnostic).c_str(), stderr);
}

void Diagnostics::error(const Cell& cell, std::string_view part, std::string message) {
  ++errors_;
  if (full()) {
    overflowed_ = true;
  } else {
    add(Severity::error, cell, part, std::move(message));
  }
}

void Diagnostics::warning(const Cell& cell, std::string_view part, std::string message) {
  if (!full_of_warnings()) add(Severity::warning, cell, part, std::move(message));
}

bool Diagnostics::has_error_in(const Cell& cell, std::string_view part) const {
  if (listed_errors_ == 0 || cell.place.file == nullptr || cell.place.row == 0) return false;
  if (!points_into(part, cell.text)) part = cell.text;
  const auto offset = static_cast<std::size_t>(part.data() - cell.text.data());
  const std::string name = cell_name(cell.place);
  return marked_.lower_bound({Severity::error, *cell.place.file, name, offset}) !=
         marked_.upper_bound({Severity::error, *cell.place.file, name, offset + part.size()});
}

bool Diagnostics::full_of_warnings() const { return entries_.size() - listed_errors_ >= limits::diagnostics; }

bool Diagnostics::full() const { return listed_errors_ >= limits::diagnostics; }

void Diagnostics::add(Severity severity, const Cell& cell, std::string_view part, std::string message) {
  Diagnostic diagnostic = diagnose(severity, cell, part, std::move(message));
  // Repeats are dropped. A shared declaration is compiled once for each chart, and would be reported each time.
  if (!seen_.emplace(diagnostic.file, diagnostic.cell, diagnostic.offset, diagnostic.message).second) return;
  // The same goes for a used chart, although its message may name something of each user.
  const auto [marked, is_new] =
      marked_.try_emplace({severity, diagnostic.file, diagnostic.cell, diagnostic.offset}, use_ != nullptr);
  if (!is_new && severity == Severity::error && (marked->second || use_ != nullptr)) return;
  diagnostic.message += use_note(use_);
  if (severity == Severity::error) ++listed_errors_;
  entries_.push_back({cell.place.row, cell.place.column, std::move(diagnostic)});
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  std::vector<const Entry*> order;
  order.reserve(entries_.size());
  for (const Entry& entry : entries_) order.push_back(&entry);
  std::stable_sort(order.begin(), order.end(), [](const Entry* a, const Entry* b) {
    return std::tie(a->diagnostic.file, a->row, a->column) < std::tie(b->diagnostic.file, b->row, b->column);
  });
  std::vector<Diagnostic> list;
  list.reserve(order.size() + 1);
  for (const Entry* entry : order) list.push_back(entry->diagnostic);
  if (overflowed_) {
    const std::string shown = std::to_string(limits::diagnostics);
    list.push_back(diagnose(Severity::error, {}, {}, "too many errors; only " + shown + " are shown"));
  }
  return list;
}

Suggestion::Suggestion(std::string_view misspelt, std::size_t most_edits)
    : misspelt_(fold(misspelt)), distance_(std::min<std::size_t>((misspelt.size() + 2) / 3, most_edits) + 1) {}

Suggestion& Suggestion::consider(std::string_view candidate) {
  const std::size_t longer = std::max(candidate.size(), misspelt_.size());
  const std::size_t shorter = std::min(candidate.size(), misspelt_.size());
  const std::size_t cost = longer * shorter + 50;
  if (longer - shorter >= distance_ || cost > budget_) return *this;
  budget_ -= cost;
  const std::size_t distance = edit_distance(misspelt_, fold(candidate));
  if (distance > 0 && distance < distance_ && distance < longer) {
    distance_ = distance;
    best_ = candidate;
  }
  return *this;
}

std::string Suggestion::text(std::string_view otherwise) const {
  return best_.empty() ? std::string{otherwise} : "; did you mean " + quoted(best_) + "?";
}

}  // namespace stance::detail

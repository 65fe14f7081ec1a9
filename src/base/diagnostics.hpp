// Collects errors and warnings, so that an author sees all of them at once.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/cell.hpp"
#include "stance/record.hpp"
#include "stance/result.hpp"

namespace stance::detail {

/// Makes a diagnostic that marks `part` of the cell's text. If `part` does not point into it, the whole cell is marked.
Diagnostic diagnose(Severity severity, const Cell& cell, std::string_view part, std::string message);

/// Returns text such as "boss.csv:B2".
std::string place_text(const Place& place);

/// The end of a message about a used chart, such as " (used at boss.csv:B2)". It is empty for null.
std::string use_note(const UseSite* innermost);

/// Hands the diagnostic to the reporter or, without one, to standard error.
void report_to(const Reporter& reporter, const Diagnostic& diagnostic);

class Diagnostics {
 public:
  void error(const Cell& cell, std::string_view part, std::string message);
  void error(const Cell& cell, std::string message) { error(cell, cell.text, std::move(message)); }
  void error(const Place& place, std::string message) { error(Cell{{}, place}, std::move(message)); }
  void warning(const Cell& cell, std::string_view part, std::string message);
  void warning(const Cell& cell, std::string message) { warning(cell, cell.text, std::move(message)); }

  /// Counts an error without listing it, because it only follows from one that is listed elsewhere.
  void follow_on_error() { ++errors_; }

  /// Whether an error is listed that starts in this part of the cell. A cell that is compiled many times is then passed
  /// over, since the search for a "did you mean" is slow.
  bool has_error_in(const Cell& cell, std::string_view part) const;
  bool has_error_in(const Cell& cell) const { return has_error_in(cell, cell.text); }

  bool failed() const { return errors_ > 0; }
  /// Repeated errors count too, so a caller can compare two counts to tell whether a piece of work failed.
  std::size_t error_count() const { return errors_; }
  /// Whether the list of errors is full, so that looking for more would be wasted work.
  bool full() const;
  bool full_of_warnings() const;
  /// The `use` that diagnostics name now, or null.
  const UseSite* use() const { return use_; }

  /// Returns each diagnostic once, sorted by file, row and column.
  std::vector<Diagnostic> sorted() const;

  /// While it lives, diagnostics name this `use`, and each part of a cell gets at most one error. It may be null.
  class InUse {
   public:
    InUse(Diagnostics& diagnostics, const UseSite* use)
        : current_(diagnostics.use_), before_(std::exchange(current_, use)) {}
    InUse(const InUse&) = delete;
    InUse& operator=(const InUse&) = delete;
    ~InUse() { current_ = before_; }

   private:
    const UseSite*& current_;
    const UseSite* before_;
  };

 private:
  void add(Severity severity, const Cell& cell, std::string_view part, std::string message);

  struct Entry {
    std::uint32_t row;
    std::uint32_t column;
    Diagnostic diagnostic;
  };

  std::vector<Entry> entries_;
  std::set<std::tuple<std::string, std::string, std::size_t, std::string>> seen_;
  std::size_t errors_ = 0;
  const UseSite* use_ = nullptr;
  std::map<std::tuple<Severity, std::string, std::string, std::size_t>, bool> marked_;  // true if it was in a `use`
  std::size_t listed_errors_ = 0;
  bool overflowed_ = false;
};

/// Finds the candidate that is closest to a misspelt name, for a "did you mean" message.
class Suggestion {
 public:
  explicit Suggestion(std::string_view misspelt, std::size_t most_edits = 3);
  Suggestion& consider(std::string_view candidate);

  template <class Names>
  Suggestion& consider_all(const Names& candidates) {
    for (const auto& candidate : candidates) consider(candidate);
    return *this;
  }

  /// Returns text such as "; did you mean 'gold'?", or `otherwise` if no candidate was close.
  std::string text(std::string_view otherwise = {}) const;

 private:
  std::string misspelt_;
  std::string best_;
  std::size_t distance_;
  std::size_t budget_ = 2'000'000;  // It limits letter comparisons, so that even a huge world is refused quickly.
};

}  // namespace stance::detail

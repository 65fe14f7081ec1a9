// Collects what is wrong with a world, so that its author sees everything at once.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/cell.hpp"
#include "stance/record.hpp"
#include "stance/result.hpp"

namespace stance::detail {

/// A diagnostic about `part`, which points into the cell's text; any other view marks the whole cell.
Diagnostic diagnose(Severity severity, const Cell& cell, std::string_view part, std::string message);

/// Hands the diagnostic to the reporter or, without one, to standard error.
void report_to(const Reporter& reporter, const Diagnostic& diagnostic);

class Diagnostics {
 public:
  void error(const Cell& cell, std::string_view part, std::string message);
  void error(const Cell& cell, std::string message) { error(cell, cell.text, std::move(message)); }
  void error(const Place& place, std::string message) { error(Cell{{}, place}, std::move(message)); }
  void warning(const Cell& cell, std::string_view part, std::string message);
  void warning(const Cell& cell, std::string message) { warning(cell, cell.text, std::move(message)); }

  bool failed() const { return errors_ > 0; }
  /// Counts repeats too, so that a caller can tell whether a piece of work went wrong.
  std::size_t error_count() const { return errors_; }
  /// Whether further errors go unlisted, so that work on them is wasted.
  bool full() const;
  bool full_of_warnings() const;

  /// In the order of file, row and column, each once.
  std::vector<Diagnostic> sorted() const;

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
  std::size_t listed_errors_ = 0;
  bool overflowed_ = false;
};

/// Finds the likeliest meaning of a misspelt name among those it is shown.
class Suggestion {
 public:
  explicit Suggestion(std::string_view misspelt, std::size_t most_slips = 3);
  Suggestion& consider(std::string_view candidate);

  template <class Names>
  Suggestion& consider_all(const Names& candidates) {
    for (const auto& candidate : candidates) consider(candidate);
    return *this;
  }

  /// "; did you mean 'gold'?", or `otherwise` if nothing came close.
  std::string text(std::string_view otherwise = {}) const;

 private:
  std::string misspelt_;
  std::string best_;
  std::size_t distance_;
  std::size_t budget_ = 2'000'000;  // of letter comparisons, so that a huge world is still refused quickly
};

}  // namespace stance::detail

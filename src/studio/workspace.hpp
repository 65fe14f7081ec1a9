// The sheets that the page is editing, and all that can be said of them without a running world.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <vector>

#include "import/tables/split_sheet.hpp"
#include "stance/draft.hpp"
#include "studio/request.hpp"

namespace stance::studio {

/// By default these know only CSV and TSV. A server adds the formats of stance::files.
struct Formats {
  std::function<Result<Draft>(const std::vector<Sheet>&)> read = read_sheets;
  std::function<detail::SplitSheet(std::string_view)> split_markdown{};
};

class Workspace {
 public:
  explicit Workspace(Formats formats) : formats_(std::move(formats)) {}

  json split(std::string_view name, std::string_view text) const;
  json check(const json& files);
  /// The tests get eight seconds in all, or less if `is_closing` becomes true.
  json test(double rate, const std::atomic<bool>& is_closing) const;

  /// The world of the last `check`, if its sheets could be read. It may still have errors.
  const std::optional<Draft>& draft() const { return draft_; }
  /// Why there is no draft.
  const std::vector<Diagnostic>& read_errors() const { return read_errors_; }

 private:
  Formats formats_;
  std::optional<Draft> draft_;
  std::vector<Diagnostic> read_errors_;
  std::vector<Result<Draft>> tests_;
  std::vector<std::string> test_names_;
  json names_{{"charts", json::array()}, {"events", json::array()}, {"agents", json::array()}};
};

}  // namespace stance::studio

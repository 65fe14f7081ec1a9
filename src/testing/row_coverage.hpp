// Notes which rows of a world's rules have fired, over any number of runs.
#pragma once

#include <map>
#include <tuple>
#include <unordered_map>

#include "compiler/world_program.hpp"
#include "runtime/trace_listener.hpp"

namespace stance::detail {

/// A row that stands in several states or charts counts as fired when it has fired in one of them.
class RowCoverage final : public TraceListener {
 public:
  /// Call it before each world whose charts have been compiled anew.
  void watch(const WorldProgram& compiled);
  std::vector<Diagnostic> unfired_rows() const;

  void on_rule(const ExecutionContext& context, const Rule& rule, RuleOutcome outcome) override;
  void on_keep(const ExecutionContext& context, std::span<const Rule* const> rules, double until) override;

 private:
  struct Row {
    std::string text;
    std::int64_t firings = 0;
  };
  // SCXML can have several transitions on one line, so the key also has the row's trigger and target.
  using RowKey = std::tuple<std::string, std::uint32_t, std::string>;

  void count(const Rule& rule, int firings);

  std::map<RowKey, Row> rows_;
  std::unordered_map<const Rule*, Row*> of_rule_;
};

}  // namespace stance::detail

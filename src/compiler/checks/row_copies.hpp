// A written row may be compiled many times: for each use of its chart, and for each state that it lists. This decides
// when a finding about the copies is a mistake of the row.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "compiler/world_program.hpp"

namespace stance::detail::checks {

/// What a warning is about. Only findings of one topic are counted together.
enum class Topic : std::uint8_t {
  never_fires,
  unreachable,
  impossible_done,
  best_without_restart,
  impossible_back,
  dead_end,
  loop,
  finished_members,
  crowd_search,
  missed_newcomers,
  endless_spawn,
  keyword_call,
  unhandled_mail,
  false_override,
  untaken_event,
  hint,
};

class RowCopies {
 public:
  struct Finding {
    std::uint32_t chart = 0;  // in WorldProgram::charts
    std::uint32_t draft = 0;  // the copy's index among the rules of Program::source
    Topic topic = Topic::hint;
    std::uint64_t detail = 0;  // It tells several findings of one row and topic apart.
  };

  /// Without `is_whole_world`, a used chart may have other users, so nothing is certain about its rows.
  RowCopies(const WorldProgram& compiled, bool is_whole_world);

  /// Returns true when the finding has been made in every use of the row's chart, and never again after that. In each
  /// use one of the listed states is enough, except that a row must be useless in all of them.
  bool confirms(const Finding& finding);

 private:
  struct Totals {
    std::uint32_t uses = 0;
    std::uint32_t copies = 0;
  };
  using Key = std::tuple<const Totals*, Topic, std::uint64_t>;
  using Maker = std::pair<std::uint32_t, std::uint32_t>;  // a chart, and one of its layers or copies

  const WorldProgram& compiled_;
  bool is_whole_world_;
  std::vector<std::vector<Totals>> sheets_;                 // by sheet and written row
  std::vector<std::vector<std::uint32_t>> sheet_of_layer_;  // by chart
  std::map<Key, std::set<Maker>> makers_;
};

}  // namespace stance::detail::checks

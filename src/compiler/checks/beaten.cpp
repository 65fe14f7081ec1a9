// Rows that never fire, because another row always goes first.
#include <algorithm>
#include <deque>
#include <unordered_map>

#include "compiler/checks/checks.hpp"
#include "compiler/checks/deadlines.hpp"
#include "compiler/checks/logic.hpp"
#include "compiler/checks/moves.hpp"
#include "compiler/checks/set_index.hpp"

namespace stance::detail::checks {
namespace {

// One of a row's sets, and all that a message for it must carry.
struct Awaited {
  std::vector<std::uint64_t> set;
  std::vector<std::uint64_t> carried;
};

std::vector<Awaited> awaited_by(const Subject& chart, const Rule& row) {
  const Program& program = chart.program;
  const bool keeps_case = !program.filters[row.filter].spellings.empty();
  std::vector<Awaited> all;
  for (const Range set : sets_of(program, row)) {
    Awaited awaited;
    for (const std::uint64_t key : set.of(program.event_keys)) {
      const std::string_view name = keeps_case ? program.filters[row.filter].spellings[all.size()]
                                               : program.code.events.names()[program.code.events.place(key)];
      const auto hash = keeps_case ? hash_exactly : hash_name;
      awaited.set.push_back(hash(name));
      awaited.carried.push_back(hash(name));
      for (std::size_t dot = 0; dot < name.size(); ++dot) {
        if (name[dot] == '.') awaited.carried.push_back(hash(name.substr(0, dot)));
      }
    }
    all.push_back(std::move(awaited));
  }
  return all;
}

// Some decisive rows of one state and phase.
class Winners {
 public:
  explicit Winners(const Subject& chart) : chart_(&chart) {}

  void add(const Rule& row) {
    if (row.phase != Phase::event) return deadlines_.add(chart_->program, row);
    for (const Awaited& awaited : awaited_by(*chart_, row)) events_.add(awaited.set, row);
    if (waits_for_done(chart_->program, row)) done_ = &row;
  }

  /// A row that is due whenever `row` is; null if there is none.
  const Rule* over(const Rule& row) const {
    return row.phase == Phase::event ? over_events(row) : deadlines_.no_later_than(chart_->program, row);
  }

 private:
  const Rule* over_events(const Rule& row) const {
    const Rule* winner = done_ != nullptr ? done_ : events_.find({});
    if (waits_for_done(chart_->program, row) && winner == nullptr) return nullptr;
    for (const Awaited& awaited : awaited_by(*chart_, row)) {
      winner = events_.find(awaited.carried);
      if (winner == nullptr) break;
    }
    return winner;
  }

  const Subject* chart_;
  SetIndex events_;
  const Rule* done_ = nullptr;
  Deadlines deadlines_;
};

// A decisive row with an `if`.
struct Rival {
  Winners due;
  Test test;
};

class RowJudge {
 public:
  explicit RowJudge(const Subject& chart)
      : chart_(chart),
        program_(chart.program),
        logic_(program_, false),
        most_rivals_(std::clamp<std::size_t>(500'000 / (program_.rules.size() + 1), 4, 256)),
        beaten_(program_.rules.size()) {}

  std::vector<bool> run() && {
    std::vector<Lifetime> lifetimes(program_.tree.size());
    for (StateIndex state = 0; state < program_.tree.size(); ++state) {
      lifetimes[state] = judge_state(state, state == 0 ? Lifetime{} : lifetimes[program_.tree[state].parent]);
    }
    for (const Rule& row : program_.rules) {
      if (row.phase != Phase::event || waits_for_done(program_, row) || is_settled(row)) continue;
      if (const Rule* winner = nullptr; is_taken_inside(row.state, row, winner) && winner != nullptr) {
        strike(row, "every state inside " + chart_.name(row.state) + " takes the event first, as " +
                        chart_.locate(*winner, row) + " does; move this one into them, or remove it");
      }
    }
    return std::move(beaten_);
  }

 private:
  // What is certain to end a state, among its rows and its parents'.
  struct Lifetime {
    const Rule* restless = nullptr;  // an always row
    Deadlines deadlines;
  };

  Lifetime judge_state(StateIndex state, const Lifetime& outer) {
    for (const Phase phase : {Phase::enter, Phase::exit, Phase::always}) judge(program_.rules_of(state, phase));
    Lifetime own = outer;
    if (const Rule* certain = first_certain(program_.rules_of(state, Phase::always))) own.restless = certain;
    if (own.restless != nullptr) {
      for (const Phase phase : {Phase::tick, Phase::event}) {
        for (const Rule& row : program_.rules_of(state, phase)) blame_haste(row, *own.restless);
      }
      return own;
    }
    if (const auto rows = program_.rules_of(state, Phase::event); !rows.empty()) takers_.emplace(state, judge(rows));
    judge(program_.rules_of(state, Phase::tick));
    add_ends_of(program_, state, own.deadlines);
    for (const Rule& row : program_.rules_of(state, Phase::tick)) {
      const Rule* winner = outer.deadlines.no_later_than(program_, row);
      if (winner == nullptr) winner = own.deadlines.sooner_than(program_, row);
      if (winner != nullptr && !is_settled(row)) blame_deadline(row, *winner);
    }
    return own;
  }

  const Rule* first_certain(std::span<const Rule> rows) const {
    const auto is_certain = [&](const Rule& row) { return !row.is_guarded() && is_decisive(program_, row); };
    const auto found = std::find_if(rows.begin(), rows.end(), is_certain);
    return found == rows.end() ? nullptr : &*found;
  }

  // Returns the decisive rows that have no `if`.
  Winners judge(std::span<const Rule> rows) {
    Winners unguarded{chart_};
    std::deque<Rival> rivals;
    for (const Rule& row : rows) {
      Test test = logic_.test_of(row);
      if (const Rule* winner = unguarded.over(row)) {
        blame(row, *winner);
      } else if (test.holds.is_impossible()) {
        strike(row, "its " + chart_.words.guard + " contradicts itself; look at its signs, and at each 'and'");
      } else if (!loses_to(rivals, row, test) && is_decisive(program_, row)) {
        if (row.is_guarded()) rivals.push_back({Winners{chart_}, std::move(test)});
        (row.is_guarded() ? rivals.back().due : unguarded).add(row);
      }
      // What runs between two tests may change how the second comes out.
      if (row.transitions.empty() || chart_.rule(row).native_guard) forget_changed(rivals, row);
      if (rivals.size() > most_rivals_) rivals.pop_front();
    }
    return unguarded;
  }

  void forget_changed(std::deque<Rival>& rivals, const Rule& row) const {
    std::erase_if(rivals, [&](const Rival& rival) { return may_intervene(program_, row, rival.test.reads); });
  }

  bool loses_to(const std::deque<Rival>& rivals, const Rule& row, const Test& test) {
    Knowledge left = test.holds;  // when the row is reached, and its `if` holds
    for (const Rival& rival : rivals) {
      const Rule* winner = rival.due.over(row);
      if (winner == nullptr) continue;
      left = left & rival.test.fails;
      if (!left.is_impossible()) continue;
      if ((test.holds & rival.test.fails).is_impossible()) {
        blame(row, *winner);
      } else {
        strike(row, chart_.locate(*winner, row) + " and those above it leave no case for it; move this one up, " +
                        "or narrow their " + chart_.words.guard);
      }
      return true;
    }
    return false;
  }

  // Whether each innermost state, or one on its way out to `state`, chooses a row for the events of `row`.
  bool is_taken_inside(StateIndex state, const Rule& row, const Rule*& example) {
    const StateTree& tree = program_.tree;
    for (StateIndex inner = state + 1; inner < tree[state].end();) {
      const auto takers = takers_.find(inner);
      const Rule* taker = takers == takers_.end() ? nullptr : takers->second.over(row);
      const bool is_closed = taker != nullptr || (tree[inner].final && tree[inner].parent == 0);
      if (--budget_ < 0 || (!is_closed && tree[inner].is_leaf())) return false;
      if (example == nullptr) example = taker;
      inner = is_closed ? tree[inner].end() : inner + 1;
    }
    return true;
  }

  // A hook stands for no row that its author could move.
  bool is_settled(const Rule& row) const { return beaten_[index_of(row)] || chart_.rule(row).is_hook; }
  std::size_t index_of(const Rule& row) const { return static_cast<std::size_t>(&row - program_.rules.data()); }

  void blame(const Rule& row, const Rule& winner) {
    const std::string other = chart_.locate(winner, row);
    const Cell& guard = chart_.rule(winner).guard;
    const Cell& shown = winner.is_guarded() && !guard.blank() ? guard : chart_.cell(winner);
    const bool is_bare = winner.phase == Phase::always && !winner.is_guarded();
    strike(row, other + (is_bare ? "" : " (" + quoted(shown.text) + ")") +
                    " always goes first; move this one above it, or give " + other +
                    (winner.is_guarded()                       ? " another "
                     : chart_.program.source->scxml != nullptr ? " a "
                                                               : " an ") +
                    chart_.words.guard);
  }

  void blame_deadline(const Rule& row, const Rule& winner) {
    const std::string other = chart_.locate(winner, row);
    strike(row, other + " (" + quoted(chart_.cell(winner).text) + ") always ends " + chart_.name(winner.state) +
                    " first; make " + other + " wait longer, or give it an " + chart_.words.guard);
  }

  void blame_haste(const Rule& row, const Rule& winner) {
    if (is_settled(row)) return;
    const std::string other = chart_.locate(winner, row);
    strike(row, other + " has no " + chart_.words.on + " and no " + chart_.words.guard +
                    ", so it goes first as soon as " + chart_.name(winner.state) + " is entered; give " + other +
                    " one of them");
  }

  void strike(const Rule& row, const std::string& reason) {
    beaten_[index_of(row)] = true;
    chart_.found.warning(chart_.cell(row), "this " + chart_.words.row + " never fires: " + reason);
  }

  const Subject& chart_;
  const Program& program_;
  Logic logic_;
  const std::size_t most_rivals_;  // This and the budget keep a huge chart quick.
  std::int64_t budget_ = 1'000'000;
  std::unordered_map<StateIndex, Winners> takers_;  // of events
  std::vector<bool> beaten_;
};

}  // namespace

std::vector<bool> warn_of_beaten_rows(const Subject& chart) { return RowJudge{chart}.run(); }

}  // namespace stance::detail::checks

// Rows that never fire, because another row of their state always goes first.
#include <algorithm>
#include <bit>
#include <map>
#include <optional>

#include "chart/checks/checks.hpp"
#include "chart/checks/moves.hpp"
#include "chart/checks/set_index.hpp"
#include "chart/statechart.hpp"

namespace stance::detail::checks {
namespace {

// Seconds and ticks cannot be compared, since the rate is not known.
struct Wait {
  bool in_ticks = false;
  double amount = 0;
};

Expression past_constants(const Program& program, Expression value) {
  while (value.result.space() == Space::constant) value = program.constants[value.result.index()];
  return value;
}

std::optional<Wait> fixed_wait(const Program& program, const Row& row) {
  if (!is_timer(row.trigger)) return std::nullopt;
  Expression value = past_constants(program, row.duration);
  const Instruction only = value.code.count == 1 ? program.code.instructions[value.code.first] : Instruction{};
  const bool in_ticks = only.op == Op::int_ticks || only.op == Op::real_ticks;
  if (in_ticks) value = past_constants(program, {.result = only.a});
  if (value.result.space() != Space::literal) return std::nullopt;
  const Word bits = program.code.literals[value.result.index()];
  if (only.op == Op::int_ticks) return Wait{true, static_cast<double>(static_cast<std::int32_t>(bits))};
  return Wait{in_ticks, std::bit_cast<float>(bits)};
}

// One of a row's sets, and all that a message for it must carry.
struct Awaited {
  std::vector<std::uint64_t> set;
  std::vector<std::uint64_t> carried;
};

std::vector<Awaited> awaited_by(const Subject& chart, const Row& row) {
  const Program& program = chart.program;
  std::vector<Awaited> all;
  for (const Range set : row.sets.of(program.sets)) {
    Awaited awaited;
    for (const std::uint64_t key : set.of(program.keys)) {
      const std::string_view name = row.keeps_case ? chart.rule(row).route->events[all.size()]
                                                   : program.code.events.names()[program.code.events.place(key)];
      const auto hash = row.keeps_case ? hash_exactly : hash_name;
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

// The decisive rows so far, of one state and phase, that have the same `if`.
class Winners {
 public:
  explicit Winners(const Subject& chart) : chart_(chart) {}

  void add(const Row& row) {
    if (row.trigger == Trigger::event) {
      for (const Awaited& awaited : awaited_by(chart_, row)) events_.add(awaited.set, row);
      if (row.on_done) done_ = &row;
    } else if (!is_timer(row.trigger)) {
      ever_ = &row;
    } else if (const std::optional<Wait> wait = fixed_wait(chart_.program, row); wait && is_deadline(row)) {
      Deadline& deadline = deadlines_[wait->in_ticks];
      if (deadline.row == nullptr || wait->amount < deadline.amount) deadline = {&row, wait->amount};
    }
  }

  /// A row that is due whenever `row` is; null if there is none.
  const Row* over(const Row& row) const {
    if (row.trigger == Trigger::event) return over_events(row);
    const std::optional<Wait> wait = fixed_wait(chart_.program, row);
    const auto deadline = wait ? deadlines_.find(wait->in_ticks) : deadlines_.end();
    return deadline != deadlines_.end() && deadline->second.amount <= wait->amount ? deadline->second.row : ever_;
  }

 private:
  struct Deadline {
    const Row* row = nullptr;
    double amount = 0;
  };

  // A timer is spent once chosen, so it beats a longer one only by ending the state.
  bool is_deadline(const Row& row) const {
    const std::span<const Choice> choices = row.choices.of(chart_.program.choices);
    const auto leaves = [&](const Choice& choice) { return must_leave(chart_.program, row, choice); };
    return (row.trigger == Trigger::after || !row.is_guarded()) && std::all_of(choices.begin(), choices.end(), leaves);
  }

  const Row* over_events(const Row& row) const {
    const Row* winner = done_ != nullptr ? done_ : events_.find({});
    if (row.on_done && winner == nullptr) return nullptr;
    for (const Awaited& awaited : awaited_by(chart_, row)) {
      winner = events_.find(awaited.carried);
      if (winner == nullptr) break;
    }
    return winner;
  }

  const Subject& chart_;
  SetIndex events_;
  const Row* done_ = nullptr;
  const Row* ever_ = nullptr;
  std::map<bool, Deadline> deadlines_;  // by Wait::in_ticks
};

class RowJudge {
 public:
  explicit RowJudge(const Subject& chart) : chart_(chart), program_(chart.program), beaten_(program_.rows.size()) {}

  std::vector<bool> run() && {
    for (StateIndex state = 0; state < program_.tree.size(); ++state) {
      judge(program_.rows_of(state, Phase::always));
      const Row* restless = first_certain(program_.rows_of(state, Phase::always));
      for (const Phase phase : {Phase::tick, Phase::event}) {
        if (restless == nullptr) {
          judge(program_.rows_of(state, phase));
        } else {
          for (const Row& row : program_.rows_of(state, phase)) blame_haste(row, *restless);
        }
      }
    }
    return std::move(beaten_);
  }

 private:
  const Row* first_certain(std::span<const Row> rows) const {
    const auto is_certain = [&](const Row& row) { return !row.is_guarded() && is_decisive(program_, row); };
    const auto found = std::find_if(rows.begin(), rows.end(), is_certain);
    return found == rows.end() ? nullptr : &*found;
  }

  void judge(std::span<const Row> rows) {
    Winners unguarded{chart_};
    std::map<std::vector<Word>, Winners> guarded;
    for (const Row& row : rows) {
      const Fingerprint test = row.is_guarded() ? fingerprint_of(program_, row.guard) : std::nullopt;
      Winners* alike = test ? &guarded.try_emplace(*test, chart_).first->second : nullptr;
      const Row* winner = unguarded.over(row);
      if (winner == nullptr && alike != nullptr) winner = alike->over(row);
      if (winner != nullptr) {
        blame(row, *winner);
      } else if (Winners* winners = row.is_guarded() ? alike : &unguarded; winners && is_decisive(program_, row)) {
        winners->add(row);
      }
      // What runs between two tests may change how the second comes out.
      if (row.choices.empty() || chart_.rule(row).native_guard) guarded.clear();
    }
  }

  void blame(const Row& row, const Row& winner) {
    const std::string other = chart_.locate(winner, row);
    const Cell& on = chart_.cell(winner);
    const std::string fault = winner.trigger == Trigger::always ? other : other + " (" + quoted(on.text) + ")";
    strike(row, fault + " always goes first; move this one above it, or give " + other +
                    (winner.is_guarded()            ? " another "
                     : chart_.program.is_statechart ? " a "
                                                    : " an ") +
                    chart_.words.guard);
  }

  void blame_haste(const Row& row, const Row& winner) {
    if (chart_.rule(row).is_hook) return;
    const std::string other = chart_.locate(winner, row);
    strike(row, other + " has no " + chart_.words.on + " and no " + chart_.words.guard +
                    ", so it goes first as soon as " + chart_.name(row.state) + " is entered; give " + other +
                    " one of them");
  }

  void strike(const Row& row, const std::string& reason) {
    beaten_[static_cast<std::size_t>(&row - program_.rows.data())] = true;
    chart_.found.warning(chart_.cell(row), "this " + chart_.words.row + " never fires: " + reason);
  }

  const Subject& chart_;
  const Program& program_;
  std::vector<bool> beaten_;
};

}  // namespace

std::vector<bool> warn_of_beaten_rows(const Subject& chart) { return RowJudge{chart}.run(); }

}  // namespace stance::detail::checks

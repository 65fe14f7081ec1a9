#include "compiler/checks/soundness.hpp"

namespace stance::test {
namespace {

class SheetGenerator : public ChartGenerator {
 public:
  /// With `has_timing`, the rows also use `best`, `defer`, formulas and the agent's own time.
  explicit SheetGenerator(std::uint32_t seed, bool has_timing = false)
      : ChartGenerator(seed), has_timing_(has_timing) {}

  Draft write() {
    std::string rows;
    for (const RandomState& state : states()) {
      const bool is_parallel = state.kind == Kind::parallel;
      const std::string kind = is_parallel ? "parallel" : state.kind == Kind::final ? "final" : "";
      rows += (state.path.empty() ? "*" : state.path) + " | | | | | " + kind + "\n";
      for (std::size_t count = finishes(state) ? 0 : below(4); count > 0; --count) {
        const std::string on = pick({"A", "A", "B", "A.x", "A+B", "A, B", "any", "done", "done", "tick", "after 1 tick",
                                     "after 2 ticks", "after 3 ticks", "every 2 ticks", "for 2 ticks", "", ""});
        const std::string test =
            pick({"", on.empty() ? "n == 1" : "", "n == 1", "n > 0",
                  pick({"n < 2", "n != 1", "n > 1 or n == 0", "n >= 1 and n < 2", "in(" + any_state() + ")"})});
        const std::string action = pick({"", "", "; n = (n + 1) % 3"});
        const std::string to = target();
        const std::string other = pick({"", "", "", "", ", stay: n", ", " + any_state()});
        if (has_timing_ && below(2) == 0) {
          rows += timing_row(on, test, next_line(rows, 2));
          continue;
        }
        rows += "| " + on + " | " + test + " | say \"" + next_line(rows, 2) + "\"" + action + " | " + to + other + "\n";
      }
    }
    return read(hero(rows + "\nvariable | type | start\nn\n_over(m: int) | formula | n > m")).value();
  }

 private:
  static bool finishes(const RandomState& state) {
    return state.kind == Kind::final && state.path == id_of(state.path);
  }
  std::string any_state() { return id_of(pick_state().path); }

  std::string target() {
    const std::string state = any_state();
    return pick({state, state, state, state, "resume " + state, "resume shallow " + state, "back", "back", "stay"});
  }

  std::string timing_row(const std::string& on, const std::string& plain_test, const std::string& number) {
    const std::string test = pick({plain_test, plain_test, "_over(0)", "_over(1)", "timescale > 1"});
    if ((on == "any" || on.starts_with('A') || on == "B") && below(2) == 0)
      return "| " + on + " | " + test + " | | " + pick({"defer", "defer 2 ticks"}) + "\n";
    const std::string action = pick({"", "", "; timescale = 3", "; timescale = 0.5", "; freeze 1 tick"});
    std::string to = "best";
    for (const char* end : {",", ""}) {
      to += " " + any_state();
      to += pick({": 1", ": 2", ": n"}) + end;
    }
    return "| " + on + " | " + test + " | say \"" + number + "\"" + action + " | " + to + "\n";
  }

  bool has_timing_;
};

struct TimingGenerator : SheetGenerator {
  explicit TimingGenerator(std::uint32_t seed) : SheetGenerator(seed, true) {}
};

TEST(Soundness, no_run_of_a_random_sheet_contradicts_a_warning) {
  WarningCounts counts = check_random_charts<SheetGenerator>({"A", "B", "A.x", "A+B", "C"});
  for (const char* kind :
       {"cannot be reached", "no way out", "never fires", "never comes", "anywhere to go", "loops"}) {
    EXPECT_GE(counts[kind], 5) << kind;
  }
}

TEST(Soundness, nor_does_a_run_with_best_defer_formulas_and_a_time_scale) {
  WarningCounts counts = check_random_charts<TimingGenerator>({"A", "B", "A.x", "A+B", "C"});
  for (const char* kind : {"cannot be reached", "no way out", "never fires", "loops"})
    EXPECT_GE(counts[kind], 5) << kind;
}

TEST(Soundness, worlds_that_always_settle_have_no_loop_and_enter_no_unreachable_state) {
  WarningCounts counts;
  for (std::uint32_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Draft draft = read(random_world(seed).sheets).value();
    EXPECT_EQ(cells_of(check(draft), "loops"), "");
    expect_consistent(observe_run(draft, seed, {"Ping", "Pong", "Alarm"}, "hits += 1"), check(draft), counts);
  }
  EXPECT_GE(counts["cannot be reached"], 5);
}

}  // namespace
}  // namespace stance::test

// Tests, sweeps and proofs of a world's sheets. They do what `stance test`, `stance sweep` and `stance prove` do.
//
// A condition or a measure is an expression that no agent works out, such as `boss.hp <= 0` or `count(enemies)`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "stance/draft.hpp"
#include "stance/result.hpp"
#include "stance/world.hpp"

namespace stance {

namespace detail {
class RowCoverage;
}  // namespace detail

/// Builds the game's own charts from sheets that have the constants of one test or setting. The `owner_for` of each
/// role is called again for each run, so it should reset the owner.
using RolesFor = std::function<std::vector<Role>(const Draft& sheets)>;

/// Hears now and then how far the work has got. Return false to stop early. A sweep calls it on any of its threads.
using Progress = std::function<bool(std::uint64_t done, std::uint64_t most)>;

struct TestOptions {
  WorldOptions world{};     ///< A test's own seed and rate win over these. `report` is not used.
  std::uint64_t seeds = 1;  ///< How many seeds to try, from `world.seed` on. A test with its own seed has only that.
  RolesFor roles{};
  Progress progress{};  ///< It counts the ticks of one run. A test that is stopped has failed.
};

struct TestFailure {
  Diagnostic diagnostic;  ///< It names the `expect` and the values that it read, or is an error of the run.
  std::int64_t tick = 0;
  std::vector<std::string> agents{};  ///< Those that the `expect` is about.
};

struct TestResult {
  std::uint64_t seed = 0;               ///< The first that failed, or else the last that was tried.
  std::vector<TestFailure> failures{};  ///< The test has passed if there are none.
};

/// Runs tests against one world, and remembers which of its rows they fire.
class TestRunner {
 public:
  explicit TestRunner(Draft world, TestOptions options = {});

  /// A test is a sheet that has an inputs table with an `expect` column. The result holds errors, and no value, if the
  /// test or the world cannot be compiled.
  Result<TestResult> run(const Draft& test);
  /// Returns a warning for each row of the rules that no test has fired so far.
  std::vector<Diagnostic> unfired_rows() const;

 private:
  Draft world_;
  TestOptions options_;
  std::shared_ptr<detail::RowCoverage> coverage_;
};

struct SweepOptions {
  WorldOptions world{};       ///< Its `parallel_for` runs several worlds at once. `report` is not used.
  std::uint64_t seeds = 100;  ///< How many seeds each setting gets, from `world.seed` on.
  std::vector<std::vector<Constant>> settings{{}};  ///< Each gives some constants a value.
  std::string until{};                              ///< A run ends on the first tick at whose end this holds.
  std::int64_t ticks = 60;                          ///< It ends after this many ticks at the latest.
  std::vector<std::string> measures{};              ///< Numbers or bools, which are worked out when it ends.
  std::uint64_t shard = 1;                          ///< Only every `shards`th run is made, starting with this one.
  std::uint64_t shards = 1;
  RolesFor roles{};
  Progress progress{};
};

struct SweepRun {
  std::size_t setting = 0;  ///< An index of SweepOptions::settings.
  std::uint64_t seed = 0;
  std::int64_t tick = 0;  ///< The last one.
  bool met_until = false;
  bool had_error = false;  ///< An agent was stopped, or the world halted.
  std::vector<Value> measures{};
};

/// Runs a world once for each setting and seed. Returns the finished runs in that order, whatever the number of
/// threads. The diagnostics include the first error of the first run that had one.
Result<std::vector<SweepRun>> sweep(const Draft& world, const SweepOptions& options);

/// An event that the game may send, at most once on each tick.
struct PossibleInput {
  std::string agent{};  ///< An agent or a group. Empty means all agents.
  std::string event{};
  std::vector<std::string> values{};  ///< It may carry any one of these. Each is as in a `value` cell.
};

struct ProofOptions {
  std::vector<std::string> always{};  ///< Conditions that must hold at the end of every tick.
  std::vector<std::string> reach{};   ///< Conditions that must be able to hold at the end of some tick.
  bool no_dead_ends = false;          ///< Every running agent must always be able to change its state again.
  std::vector<std::string> except{};  ///< Agents or groups that may stay in one state for ever.
  std::vector<PossibleInput> inputs{};
  double rate = 60;
  std::uint32_t max_states = 2'000'000;
  std::size_t max_bytes = std::size_t{1} << 30;  ///< For all that the search remembers.
  Progress progress{};
};

enum class Verdict { proved, broken, unknown };

struct Claim {
  std::string text;  ///< Such as "always bob.gold <= 3".
  Verdict verdict = Verdict::unknown;
  std::string finding{};  ///< What was found, such as "It can be false on tick 12 (0.2s).".
  /// The shortest way there, as a test in CSV, or empty. The test fails if the claim is broken, and else passes.
  std::string test{};
};

struct Proof {
  Verdict verdict = Verdict::unknown;  ///< It is broken if any claim is, and proved if all are.
  std::vector<Claim> claims{};
  std::uint64_t states = 0;           ///< How many were found.
  std::int64_t ticks = 0;             ///< The farthest of them is this many ticks from the start.
  bool is_complete = false;           ///< No other state can be reached.
  std::vector<std::string> limits{};  ///< Sentences that say what has kept the search from being complete.
  std::vector<std::string> assumptions{};
};

/// Explores every state that a small world can reach, with any of the inputs and any outcome of chance.
Result<Proof> prove(const Draft& world, const ProofOptions& options);

}  // namespace stance

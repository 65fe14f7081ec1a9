// Compiles the claims of a proof, runs its search, and words what the search has found.
#include <algorithm>

#include "stance/testing.hpp"
#include "testing/expectation.hpp"
#include "testing/proof/search.hpp"

namespace stance {
namespace detail {
namespace {

class Prover {
 public:
  Prover(Draft world, const ProofOptions& options)
      : sheets_(std::move(world)),
        options_(options),
        repeatable_({.rate = options.rate}),
        world_(repeatable_.world()) {}

  Result<Proof> run() {
    if (!compile()) return Result<Proof>{errors_.sorted()};
    std::vector<const Watch*> watches;
    for (const Goal& goal : goals_) watches.push_back(&goal.watch);
    Search search{repeatable_, options_, inputs_, watches};
    search.run([&](std::uint32_t state) { return check_goals(state); });

    Proof proof{.states = search.size(),
                .ticks = search.size() == 0 ? 0 : search.tick_of(search.size() - 1),
                .is_complete = search.is_complete(),
                .limits = search.describe_limits(),
                .assumptions = assumptions()};
    for (const Goal& goal : goals_) proof.claims.push_back(judge(goal, search));
    if (options_.no_dead_ends) proof.claims.push_back(judge_dead_ends(search));
    if (const std::optional<Diagnostic>& error = search.error()) proof.claims.push_back(judge_error(*error, search));
    const auto has = [&](Verdict verdict) {
      return std::any_of(proof.claims.begin(), proof.claims.end(),
                         [&](const Claim& claim) { return claim.verdict == verdict; });
    };
    proof.verdict = has(Verdict::broken) ? Verdict::broken : has(Verdict::unknown) ? Verdict::unknown : Verdict::proved;
    return Result<Proof>{std::move(proof), errors_.sorted()};
  }

 private:
  /// A search looks for a state in which an `always` is false, or a `reach` is true.
  struct Goal {
    Watch watch;
    bool is_always;
    std::uint32_t found = missing;
    std::string values{};  // that the watch has read there
  };

  bool compile() {
    check_options();
    if (errors_.failed()) return false;
    const std::shared_ptr<LoadedDraft> draft = repeatable_.compile(with_possible_inputs(), {}, errors_);
    if (errors_.failed()) return false;
    warn_of_unhandled_inputs(*draft, errors_);
    const std::size_t scripted = tables_of(sheets_).inputs.size();
    std::erase_if(draft->schedule, [&](const LoadedDraft::ScheduledInput& input) { return input.second >= scripted; });
    const WatchCompiler watches{*draft, world_};
    for (const std::string& text : options_.always)
      goals_.push_back({watches.for_outsider(option_cell("always", text), Type::boolean, errors_), true});
    for (const std::string& text : options_.reach)
      goals_.push_back({watches.for_outsider(option_cell("reach", text), Type::boolean, errors_), false});
    for (const std::string& name : options_.except) charts_named(option_cell("except", name), draft->compiled, errors_);
    repeatable_.use(draft);
    return !errors_.failed();
  }

  void check_options() {
    if (options_.always.empty() && options_.reach.empty() && !options_.no_dead_ends)
      errors_.error(Place{}, "there is no claim to prove");
    if (options_.inputs.size() > limits::proof_inputs)
      errors_.error(option_cell("input", {}), "too many inputs: the limit is " + with_commas(limits::proof_inputs));
    for (const PossibleInput& input : options_.inputs) {
      if (trim(input.event).empty()) errors_.error(option_cell("input", input.agent), "an input needs an event");
    }
  }

  Draft with_possible_inputs() {
    WorldDraft tables = tables_of(sheets_);
    tables.draws.clear();
    const auto cell = [](std::string_view text) { return option_cell("input", text); };
    for (const PossibleInput& input : options_.inputs) {
      const std::uint32_t first = size_of(tables.inputs);
      for (const std::string& value : input.values.empty() ? std::vector<std::string>(1) : input.values)
        tables.inputs.push_back({cell("0"), cell(input.agent), cell(input.event), cell(value), cell({})});
      inputs_.push_back(added_since(first, tables.inputs));
    }
    return draft_of(std::move(tables));
  }

  // Returns false if there is nothing more to look for.
  bool check_goals(std::uint32_t state) {
    bool is_open = options_.no_dead_ends;
    for (Goal& goal : goals_) {
      if (goal.found != missing) continue;
      if ((evaluate(world_, goal.watch) != 0) == goal.is_always) {
        is_open = true;
        continue;
      }
      goal.found = state;
      goal.values = values_read(world_, goal.watch);
      is_broken_ = is_broken_ || goal.is_always;
    }
    return is_open && !is_broken_;
  }

  TestSheet new_sheet(std::string comment) const {
    TestSheet sheet{std::move(comment)};
    sheet.start_as(tables_of(sheets_), options_.rate);
    return sheet;
  }

  Claim judge(const Goal& goal, Search& search) const {
    const std::string& condition = goal.watch.cell.text;
    Claim claim{(goal.is_always ? "always " : "reach ") + condition};
    if (goal.found != missing) {
      const std::int64_t tick = search.tick_of(goal.found);
      claim.verdict = goal.is_always ? Verdict::broken : Verdict::proved;
      claim.finding = (goal.is_always ? "It can be false on " : "It can be true on ") + tick_text(tick, options_.rate);
      if (!goal.values.empty()) claim.finding += ", with " + goal.values;
      claim.finding += '.';
      TestSheet sheet =
          new_sheet(goal.is_always ? "The shortest way to break a claim." : "The shortest way to reach a goal.");
      search.add_way_to(goal.found, sheet);
      const std::string prefix = !goal.is_always || tick == 0 ? "" : "0..";
      sheet.rows.push_back({.at = prefix + std::to_string(tick), .expect = condition});
      claim.test = sheet.csv();
    } else if (search.is_complete() && goal.is_always) {
      claim.verdict = Verdict::proved;
    } else if (search.is_complete()) {
      claim = {claim.text, Verdict::broken, "It is false in every state."};
      TestSheet sheet = new_sheet("No inputs and no chance can make this true.");
      sheet.rows.push_back({.at = "by " + std::to_string(search.tick_of(search.size() - 1)), .expect = condition});
      claim.test = sheet.csv();
    }
    return claim;
  }

  Claim judge_dead_ends(Search& search) {
    Claim claim{"no dead ends", search.is_complete() ? Verdict::proved : Verdict::unknown};
    const std::optional<DeadEnd> dead_end = search.find_dead_end();
    if (!dead_end) return claim;
    const std::int64_t tick = search.tick_of(dead_end->state);
    TestSheet sheet = new_sheet("The shortest way to a dead end. The agents should get out of it within a minute.");
    search.add_way_to(dead_end->state, sheet);
    search.go_to(dead_end->state);
    constexpr std::int64_t longest_wait = 1'000'000;
    const std::int64_t last = tick + std::min(world_.clock().delay(60), longest_wait);
    claim.verdict = Verdict::broken;
    claim.finding = "From " + tick_text(tick, options_.rate) + " on";
    for (const AgentId id : dead_end->agents) {
      const Agent agent = world_.agents.agent(id);
      std::string elsewhere;
      agent.for_each_leaf(0, [&](StateIndex leaf) {
        elsewhere += (elsewhere.empty() ? "not in(" : " or not in(") + agent.node(leaf).path + ")";
      });
      claim.finding +=
          (id == dead_end->agents[0] ? ", " : ", and ") + world_.name_of(id) + " can never leave " + states_text(agent);
      sheet.rows.push_back({.at = std::to_string(tick) + "..by " + std::to_string(last),
                            .agent = world_.name_of(id),
                            .expect = elsewhere});
    }
    claim.finding += '.';
    claim.test = sheet.csv();
    return claim;
  }

  Claim judge_error(const Diagnostic& error, Search& search) const {
    const std::int64_t tick = search.tick_of_error();
    TestSheet sheet = new_sheet("The shortest way to an error.");
    search.add_way_to(missing, sheet);
    sheet.rows.push_back({.at = std::to_string(tick), .expect = "count(all) >= 0"});
    const std::string place = error.cell.empty() ? "" : " (" + error.file + ':' + error.cell + ')';
    return {"no errors", Verdict::broken, "On " + tick_text(tick, options_.rate) + ", " + error.message + place + '.',
            sheet.csv()};
  }

  std::vector<std::string> assumptions() const {
    std::vector<std::string> sentences;
    std::string inputs;
    for (const PossibleInput& input : options_.inputs) {
      inputs += (inputs.empty() ? "" : "; ") + input.event + " to " + (input.agent.empty() ? "all" : input.agent);
      for (const std::string& value : input.values)
        inputs += (&value == input.values.data() ? " with " : " or ") + value;
    }
    if (!tables_of(sheets_).inputs.empty()) sentences.emplace_back("The world's inputs table runs as it is written.");
    if (!inputs.empty())
      sentences.push_back("On each tick the game may send any of these, in any order, each at most once: " + inputs +
                          ".");
    sentences.push_back(std::string{sentences.empty() ? "The game sends nothing" : "The game sends nothing else"} +
                        ", sets no variable, and does nothing when it is called.");
    sentences.emplace_back("Every chance may go either way, however unlikely that is.");
    sentences.push_back("The rate is " + shortest_text(options_.rate) +
                        ", and claims are checked at the end of each tick.");
    return sentences;
  }

  Draft sheets_;
  const ProofOptions& options_;
  RepeatableWorld repeatable_;
  WorldRuntime& world_;
  Compilation errors_;
  std::vector<Range> inputs_;
  std::vector<Goal> goals_;
  bool is_broken_ = false;
};

}  // namespace
}  // namespace detail

Result<Proof> prove(const Draft& world, const ProofOptions& options) { return detail::Prover{world, options}.run(); }

}  // namespace stance

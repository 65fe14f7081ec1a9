#include "testing/expectation.hpp"

#include <algorithm>

#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

// The agent that has worked a watch out, and those that the watch names.
std::vector<AgentId> agents_in(const WorldRuntime& world, const Watch& watch, AgentId own) {
  std::vector<AgentId> ids;
  if (own) ids.push_back(own);
  for (const AgentOrGroupName& name : watch.code.names) {
    const AgentId id = world.agents.directory.find(name.key);
    if (id && std::find(ids.begin(), ids.end(), id) == ids.end()) ids.push_back(id);
  }
  return ids;
}

}  // namespace

std::string states_text(const Agent& agent) {
  std::string text;
  agent.for_each_leaf(0, [&](StateIndex leaf) { text += (text.empty() ? "" : " and ") + agent.node(leaf).path; });
  return text;
}

std::string tick_text(std::int64_t tick, double rate) {
  const auto milliseconds = static_cast<std::int64_t>(smaller(static_cast<double>(tick) / rate * 1000 + 0.5, 0x1p53));
  return "tick " + std::to_string(tick) + " (" + shortest_text(static_cast<double>(milliseconds) / 1000) + "s)";
}

Expectation::Expectation(const TestCell& source, const LoadedDraft& draft, const WatchCompiler& watches,
                         InputTimes& times, Compilation& errors)
    : source_(&source), who_(source.agent.blank() ? "all" : source.agent.text) {
  const NameKind* kind = draft.compiled.world_names->agents.find(who_);
  is_for_group_ = same_name(who_, "all") || (kind != nullptr && *kind == NameKind::group);
  const std::vector<std::uint32_t> charts = charts_named(source.agent, draft.compiled, errors);
  read_times(charts, times, errors);
  if (source.agent.blank()) {
    Compilation trial;
    Watch watch = watches.for_outsider(source.cell, Type::boolean, trial);
    if (!trial.failed() && watch.code.has_effect(watch.expression.code, Effect::reads_world)) {
      watches_.push_back(std::move(watch));
      return;
    }
  }
  for (const std::uint32_t chart : charts) watches_.push_back(watches.for_chart(source.cell, chart, errors));
}

void Expectation::read_times(std::span<const std::uint32_t> charts, InputTimes& times, Compilation& errors) {
  const Cell& at = source_->at;
  const syntax::Times parsed = syntax::parse_times(at.text);
  if (parsed.last.empty() || (parsed.first && parsed.first->empty()))
    return errors.error(at, "an 'expect' needs an 'at' such as 2s, 1s..2s or by 2s");
  kind_ = parsed.kind;
  const std::size_t earlier_errors = errors.error_count();
  last_ = times.tick_of({std::string{parsed.last}, at.place}, charts);
  first_ = parsed.first                       ? times.tick_of({std::string{*parsed.first}, at.place}, charts)
           : kind_ == syntax::Times::Kind::by ? 0
                                              : last_;
  if (errors.error_count() > earlier_errors) return;
  if (first_ > last_) errors.error(at, "this range ends before it starts");
  if (last_ > limits::test_ticks)
    errors.error(at, "this is too late: a test may last " + with_commas(limits::test_ticks) + " ticks");
  if (parsed.first && first_ > 0 && is_digits(*parsed.first) && parsed.last.ends_with('s') &&
      !parsed.last.ends_with("ticks")) {
    const std::string number{*parsed.first};
    errors.warning(at, "this range starts on tick " + number + "; write " + quoted(number + "s") + " for seconds, or " +
                           quoted(number + " ticks"));
  }
}

void Expectation::restart(WorldRuntime& world) {
  was_worked_out_ = false;
  for (const Watch& watch : watches_) add_watch(world, watch);
}

Expectation::Outcome Expectation::work_out(WorldRuntime& world) const {
  if (watches_[0].constants != nullptr) return {true, evaluate(world, watches_[0]) != 0 ? nullptr : watches_.data()};
  Outcome outcome;
  const auto holds_for = [&](AgentId id) {
    const Agent agent = world.agents.agent(id);
    const auto watch = std::find_if(watches_.begin(), watches_.end(),
                                    [&](const Watch& one) { return one.program.get() == agent.program; });
    if (watch == watches_.end() || (is_for_group_ && !agent.running())) return true;
    outcome = {true, evaluate(world, *watch, id) != 0 ? nullptr : &*watch, id};
    return outcome.failed == nullptr;
  };
  const AgentDirectory& directory = world.agents.directory;
  if (!is_for_group_) {
    holds_for(directory.find(who_));
  } else if (const std::uint32_t group = directory.find_group(who_); group != missing) {
    directory.groups()[group].for_each(holds_for);
  }
  return outcome;
}

bool Expectation::check(WorldRuntime& world, std::vector<TestFailure>& failures) {
  const Outcome outcome = work_out(world);
  const bool is_last = world.clock().tick == last_;
  was_worked_out_ = was_worked_out_ || outcome.was_worked_out;
  const bool holds = outcome.was_worked_out && outcome.failed == nullptr;
  bool fails = false;
  if (kind_ == syntax::Times::Kind::by) {
    if (holds) return true;
    fails = is_last;
  } else if (!holds) {
    // A group may be empty for a while.
    fails = outcome.was_worked_out || !is_for_group_ || (is_last && !was_worked_out_);
  }
  if (fails) failures.push_back(describe(world, outcome));
  return fails || is_last;
}

std::string Expectation::describe_absence(double rate, std::int64_t tick) const {
  const bool is_whole_time = !was_worked_out_ && first_ < tick;
  const std::string when = (is_whole_time ? "from " + tick_text(first_, rate) + " to " : "on ") + tick_text(tick, rate);
  if (!is_for_group_) return quoted(who_) + " was not in the world " + when;
  return (same_name(who_, "all") ? "no agent" : "no member of " + quoted(who_)) + " was running " + when;
}

TestFailure Expectation::describe(WorldRuntime& world, const Outcome& outcome) const {
  const std::int64_t tick = world.clock().tick;
  const double rate = world.clock().rate;
  const bool never_held = kind_ == syntax::Times::Kind::by && was_worked_out_;
  std::string message = never_held ? "this was never true by " + tick_text(tick, rate) : "";
  TestFailure failure{.diagnostic = {}, .tick = tick};
  if (outcome.failed == nullptr) {
    message += (never_held ? ", and " : "nobody was there to work this out: ") + describe_absence(rate, tick);
  } else {
    if (!never_held) message = "this is false " + std::string{is_late() ? "after " : "on "} + tick_text(tick, rate);
    const std::string values = values_read(world, *outcome.failed, outcome.agent);
    const std::string reader = outcome.agent ? world.name_of(outcome.agent) : "it";
    if (!values.empty()) message += std::string{never_held ? "; then " : "; "} + reader + " read " + values;
    for (const AgentId id : agents_in(world, *outcome.failed, outcome.agent)) {
      failure.agents.push_back(world.name_of(id));
      message += "; " + failure.agents.back() + " is in " + states_text(world.agents.agent(id));
    }
  }
  failure.diagnostic = diagnose(Severity::error, source_->cell, source_->cell.text, std::move(message));
  return failure;
}

}  // namespace stance::detail

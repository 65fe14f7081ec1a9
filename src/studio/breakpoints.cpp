#include "studio/breakpoints.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/execution_context.hpp"
#include "studio/places.hpp"

namespace stance::studio {
namespace {

constexpr std::size_t most_breakpoints = 100;

class BreakpointListener final : public detail::TraceListener {
 public:
  BreakpointListener(std::shared_ptr<Breakpoints::Shared> shared, std::uint32_t machine)
      : shared_(std::move(shared)), machine_(machine) {}

  bool list_followed(std::vector<AgentId>& ids) const override {
    for (const Breakpoint& breakpoint : shared_->list) {
      if (breakpoint.kind == "condition") continue;
      if (breakpoint.agent == 0) return false;
      ids.push_back({breakpoint.agent});
    }
    return true;
  }

  void on_record(const detail::ExecutionContext& context, const Record& record) override {
    if (record.type != Record::Type::enter) return;
    note(context, [&](const Breakpoint& breakpoint) {
      return breakpoint.kind == "state" && detail::same_name(breakpoint.text, record.state) &&
             detail::same_name(breakpoint.place, context.agent.program->name);
    });
  }

  void on_rule(const detail::ExecutionContext& context, const detail::Rule& rule,
               detail::RuleOutcome outcome) override {
    const bool has_lost = outcome == detail::RuleOutcome::lost;
    if (outcome == detail::RuleOutcome::ran || outcome == detail::RuleOutcome::chosen || has_lost)
      note_row(context, rule, has_lost);
  }

  void on_keep(const detail::ExecutionContext& context, std::span<const detail::Rule* const> rules,
               double /*until*/) override {
    for (const detail::Rule* rule : rules) note_row(context, *rule, /*has_lost=*/false);
  }

 private:
  // A row that was chosen can still lose to the row of another region. Then its hit is withdrawn.
  void note_row(const detail::ExecutionContext& context, const detail::Rule& rule, bool has_lost) {
    const detail::Place& place = context.agent.program->draft_of(rule).state.place;
    const auto matches = [&](const Breakpoint& breakpoint) {
      return breakpoint.row == place.row && place.file != nullptr && breakpoint.place == name_in_world(*place.file);
    };
    note(context, matches, has_lost);
  }

  template <class Matches>
  void note(const detail::ExecutionContext& context, Matches matches, bool withdraws = false) {
    const std::uint32_t agent = machine_ != 0 ? machine_ : context.agent.id.number;
    std::vector<Hit>& hits = shared_->hits;
    if (!hits.empty() && hits.front().agent != agent) return;
    for (std::size_t index = 0; index < shared_->list.size(); ++index) {
      const Breakpoint& breakpoint = shared_->list[index];
      if ((breakpoint.agent != 0 && breakpoint.agent != agent) || !matches(breakpoint)) continue;
      if (!withdraws) {
        hits.push_back({index, agent});
      } else if (const auto hit = std::ranges::find(hits, Hit{index, agent}); hit != hits.end()) {
        hits.erase(hit);
      }
    }
  }

  std::shared_ptr<Breakpoints::Shared> shared_;
  std::uint32_t machine_;
};

std::string hit_sentence(const Breakpoint& breakpoint, const std::string& agent) {
  if (breakpoint.kind == "state") return fmt::format("{} entered {}.", agent, breakpoint.text);
  if (breakpoint.kind == "row")
    return fmt::format("Row {} of {} fired for {}.", breakpoint.row, breakpoint.place, agent);
  return fmt::format("{} became true{}{}.", detail::quoted(breakpoint.text), agent.empty() ? "" : " for ", agent);
}

}  // namespace

std::string Breakpoints::compile(Breakpoint& breakpoint, Target& target) {
  const Result<Target::Condition> compiled = target.compile(breakpoint.text);
  breakpoint.condition = compiled ? *compiled : Target::Condition{};
  breakpoint.held = compiled && breakpoint.condition(target) != 0;
  return first_error(compiled.diagnostics());
}

json Breakpoints::replace(const json& list, Target& target) {
  if (list.size() > most_breakpoints) return refusal(fmt::format("The limit is {} breakpoints.", most_breakpoints));
  clear();
  compiled_for_ = target.charts();
  json errors = json::array();
  for (const json& item : list) {
    const Request given{item};
    const bool is_state = given.text("kind") == "state";
    Breakpoint& added = shared_->list.emplace_back(
        Breakpoint{std::string{given.text("kind")}, std::string{given.text(is_state ? "chart" : "file")},
                   std::string{given.text(is_state ? "state" : "text")}, given.whole<std::uint32_t>("row"),
                   given.whole<std::uint32_t>("agent")});
    errors.push_back(added.kind == "condition"         ? compile(added, target)
                     : is_state || added.kind == "row" ? ""
                                                       : "a breakpoint is on a state, a row or a condition");
  }
  return {{"errors", std::move(errors)}};
}

void Breakpoints::clear() {
  shared_ = std::make_shared<Shared>();
  compiled_for_.clear();
  listeners_.clear();
}

void Breakpoints::prepare(Target& target) {
  if (std::ranges::all_of(shared_->list, [](const Breakpoint& one) { return one.kind == "condition"; })) return;
  listeners_.attach(target, [&](std::uint32_t host) { return std::make_shared<BreakpointListener>(shared_, host); });
}

json Breakpoints::take_hit(Target& target) {
  std::vector<Breakpoint>& list = shared_->list;
  if (list.empty()) return {};
  const bool has_new_charts = compiled_for_ != target.charts();
  if (has_new_charts) compiled_for_ = target.charts();
  for (std::size_t index = 0; index < list.size(); ++index) {
    Breakpoint& breakpoint = list[index];
    if (breakpoint.kind != "condition") continue;
    if (has_new_charts) {
      const bool held = breakpoint.held;
      compile(breakpoint, target);
      breakpoint.held = held;
    }
    const std::uint32_t agent = breakpoint.condition ? breakpoint.condition(target) : 0;
    if (!std::exchange(breakpoint.held, agent != 0) && agent != 0)
      shared_->hits.push_back({index, agent == detail::missing ? 0 : agent});
  }
  if (shared_->hits.empty()) return {};
  const Hit hit = std::exchange(shared_->hits, {}).front();
  json stop{{"text", hit_sentence(list[hit.breakpoint], hit.agent == 0 ? "" : target.name(hit.agent))},
            {"breakpoint", hit.breakpoint}};
  if (hit.agent != 0) stop["agent"] = hit.agent;
  return stop;
}

}  // namespace stance::studio

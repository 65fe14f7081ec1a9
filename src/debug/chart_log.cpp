#include "debug/chart_log.hpp"

#include <array>
#include <tuple>

#include "debug/trace_values.hpp"

namespace stance::detail {
namespace {

JsonObject describe_state(const Program& program, StateIndex state) {
  const StateNode& node = program.tree[state];
  const std::uint32_t entry = state == 0 ? missing : program.states[node.parent].default_entry;
  const bool is_initial = state != 0 && !program.tree[node.parent].parallel &&
                          (entry == missing ? program.tree[node.parent].initial == state
                                            : node.subtree.contains(program.transitions[entry].target.state));
  JsonObject object;
  object.add_text("path", node.path).add_number("parent", state == 0 ? -1 : std::int64_t{node.parent});
  const char* kind = node.parallel ? "parallel" : node.final ? "final" : "";
  return object.add_text("kind", kind).add("initial", is_initial ? "true" : "false");
}

std::string targets_json(const Program& program, const Rule& rule) {
  std::string targets;
  for (const Transition& transition : rule.transitions.of(program.transitions)) {
    for (const Target& target : program.targets_of(transition)) add_item(targets, std::to_string(target.state));
  }
  return targets;
}

std::string names_json(const std::vector<GuardTerm>& terms) {
  std::string names;
  for (const GuardTerm& term : terms) add_item(names, json_text(term.name));
  return names;
}

std::string weights_json(const Program& program, const Rule& rule, const RuleTerms& terms) {
  std::string weights;
  for (std::size_t choice = 0; choice < terms.weights.size(); ++choice) {
    const Target& target = program.transitions[rule.transitions.first + choice].target;
    const std::string name = target.is_previous       ? "back"
                             : target.changes_state() ? program.tree[target.state].path
                                                      : "stay";
    add_item(weights, JsonObject{}.add_text("to", name).add_list("terms", names_json(terms.weights[choice])).json());
  }
  return weights;
}

JsonObject& add_place(JsonObject& object, const Place& place) {
  return object.add_text("file", place.file ? *place.file : "").add_number("row", place.row);
}

std::string constants_json(const NameTable<Symbol>& symbols, const Agent& agent, const ValueWriter& writer) {
  std::string constants;
  for (const std::string& name : symbols.names()) {
    const Symbol& symbol = *symbols.find(name);
    if (symbol.kind != Symbol::Kind::constant) continue;
    const Value value = to_value(symbol.type, agent.constants[symbol.index], *agent.program, agent.program->code);
    add_item(constants, json_list(json_text(name) + "," + writer.json(value)));
  }
  return constants;
}

JsonObject describe_rule(const Program& program, const Rule& rule, const RuleTerms& terms) {
  const RuleDraft& draft = program.draft_of(rule);
  const bool waits_for_condition = rule.phase == Phase::event && draft.on.blank();
  const Cell& test = draft.guard.blank() && !waits_for_condition ? draft.condition : draft.guard;
  JsonObject object;
  add_place(object.add_number("state", rule.state), draft.state.place);
  if (const UseSite* use = program.source->use_of(draft.layer)) {
    JsonObject site;
    object.add("used_at", add_place(site, use->place).json());
  }
  object.add_text("on", waits_for_condition ? "condition " + draft.condition.text : draft.on.text);
  object.add_text("if", draft.native_guard ? "C++" : test.text)
      .add_text("do", draft.native_action ? "C++" : draft.action.text);
  object.add_text("to", draft.target.text).add_list("targets", targets_json(program, rule));
  object.add_list("terms", names_json(terms.guard));
  // A state may be called "best" or "defer", so the text of the cell does not tell.
  if (rule.selector || rule.defers) object.add_text("keyword", rule.defers ? "defer" : "best");
  if (!terms.weights.empty()) object.add_list("weights", weights_json(program, rule, terms));
  return object;
}

std::string describe_variable(const Program& program, const SlotInfo& variable) {
  constexpr std::array<std::string_view, 5> names{"", "int", "float", "bool", "agent"};
  const bool has_options = variable.type >= Type::first_options;
  std::string options;
  for (const std::string& option : has_options ? program.options(variable.type) : std::vector<std::string>{})
    add_item(options, json_text(option));
  return JsonObject{}
      .add_text("name", variable.name)
      .add_text("type", has_options ? "options" : names.at(static_cast<std::size_t>(variable.type)))
      .add_list("options", options)
      .json();
}

// Orders the misses of a rule by how near it came to firing. Of equal ones, a miss that the page can show is better.
auto nearness(const RuleMiss& miss, bool tests_guard_first) {
  const std::string_view order = tests_guard_first ? "nwosl" : "wnosl";
  return std::tuple{order.find(static_cast<char>(miss.outcome)) + 1,
                    miss.outcome == RuleOutcome::failed ? miss.detail : 0, miss.has_log};
}

std::string miss_json(std::size_t rule, const RuleMiss& miss) {
  return json_list(std::to_string(rule) + ",\"" + static_cast<char>(miss.outcome) + "\"," +
                   std::to_string(miss.detail) + "," + std::to_string(miss.tick) + "," + std::to_string(miss.agent) +
                   "," + json_text(miss.agent_name));
}

}  // namespace

ChartLog::ChartLog(const Program& program, std::size_t number)
    : source_(program.source),
      number_(number),
      terms_(rule_terms(program)),
      misses_(program.rules.size()),
      fired_(program.rules.size()),
      entries_(program.tree.size()),
      ticks_(program.tree.size()) {
  for (StateIndex state = 0; state < program.tree.size(); ++state) states_.push_back(describe_state(program, state));
  for (const Rule& rule : program.rules) rules_.push_back(describe_rule(program, rule, terms_[rules_.size()]));
  for (const Rule& rule : program.rules) parts_.push_back(guard_parts(program, rule));
  for (const SlotInfo& variable : program.variables()) add_item(variables_, describe_variable(program, variable));
}

RuleMiss* ChartLog::note_miss(const Program& program, std::size_t rule, const RuleMiss& miss) {
  if (fired_[rule] != 0) return nullptr;
  const std::span<const Condition> conditions = program.rules[rule].conditions.of(program.conditions);
  const bool tests_guard_first = !conditions.empty() && conditions[0].outcome_if_false == RuleOutcome::failed;
  if (nearness(miss, tests_guard_first) <= nearness(misses_[rule], tests_guard_first)) return nullptr;
  return &(misses_[rule] = miss);
}

void ChartLog::note_constants(const Agent& agent, const ValueWriter& writer) {
  const Program& program = *agent.program;
  constants_ = constants_json(program.symbols, agent, writer);
  std::uint32_t latest = 0;
  // A part's first layer is the sheet that its `use` names, and the others are what that sheet inherits.
  for (const Layer& layer : program.source->layers) {
    if (layer.part <= latest) continue;
    latest = layer.part;
    const std::string constants = constants_json(program.part_symbols[layer.part], agent, writer);
    if (constants.empty()) continue;
    JsonObject part;
    part.add_text("name", layer.sheet).add_number("state", program.tree.parts()[layer.part].top);
    add_item(constants_of_parts_, part.add_list("constants", constants).json());
  }
}

void ChartLog::count_agent(const Agent& agent, std::int64_t tick, bool is_first) {
  if (tick > population_.tick) population_.move_to(tick);
  if (tick % population_.stride == 0) agent.for_each_leaf(0, [&](StateIndex leaf) { ++population_.counts[leaf]; });
  if (!is_first) agent.for_each_active(0, [&](StateIndex state) { ++ticks_[state]; });
}

void ChartLog::Population::move_to(std::int64_t next) {
  if (tick >= 0) {
    std::string items;
    for (const auto& [state, count] : counts) items += "," + std::to_string(state) + "," + std::to_string(count);
    if (tick % stride == 0) keep(tick, items);
    // The chart had no agents during the ticks that were skipped.
    if (const std::int64_t after = (tick / stride + 1) * stride; after < next) keep(after, "");
  }
  counts.clear();
  tick = next;
}

void ChartLog::Population::keep(std::int64_t at, const std::string& items) {
  constexpr std::size_t most = 1000;
  samples.emplace_back(at, json_list(std::to_string(at) + items));
  if (samples.size() <= most) return;
  stride *= 2;
  std::erase_if(samples, [&](const auto& sample) { return sample.first % stride != 0; });
}

std::string ChartLog::json(std::int64_t last_tick) const {
  std::string states;
  for (std::size_t state = 0; state < states_.size(); ++state) {
    add_item(
        states,
        JsonObject{states_[state]}.add_number("ticks", ticks_[state]).add_number("entries", entries_[state]).json());
  }
  std::string rules;
  for (std::size_t rule = 0; rule < rules_.size(); ++rule)
    add_item(rules, JsonObject{rules_[rule]}.add_number("fired", fired_[rule]).json());
  std::string misses;
  for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
    if (fired_[rule] == 0 && misses_[rule].outcome != RuleOutcome::not_due)
      add_item(misses, miss_json(rule, misses_[rule]));
  }
  Population closed = population_;
  closed.move_to(last_tick + 1);
  std::string samples;
  for (const auto& [tick, sample] : closed.samples) add_item(samples, sample);
  JsonObject chart;
  chart.add_text("name", source_->name.text)
      .add_number("agents", static_cast<std::int64_t>(agents))
      .add_list("states", states);
  chart.add_list("constants", constants_).add_list("misses", misses);
  if (!constants_of_parts_.empty()) chart.add_list("parts", constants_of_parts_);
  return chart.add_list("variables", variables_).add_list("rows", rules).add_list("population", samples).json();
}

}  // namespace stance::detail

#include "persist/facts.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "base/text.hpp"
#include "persist/hasher.hpp"
#include "persist/saved_agent.hpp"
#include "runtime/lookup.hpp"
#include "runtime/values.hpp"

namespace stance::detail {
namespace {

constexpr std::string_view state_topic = "(state)";

Word shortened(std::uint64_t hash) { return static_cast<Word>(hash ^ hash >> 32U); }

std::string active_states_text(const Agent& agent) {
  std::string text;
  for (const std::string_view path : innermost_paths(agent)) text += (text.empty() ? "" : ", ") + quoted(path);
  return text + (*agent.status == Status::stopped ? ", stopped" : "");
}

// Unlike `say`, this prints floats with all their digits, so that two that differ also look different.
std::string exact_text(const Value& value, const Host& host) {
  if (const auto* real = std::get_if<float>(&value)) return shortest_text(*real);
  std::string text;
  append_text(value, host, text);
  return text;
}

}  // namespace

std::uint32_t FactCollector::number(std::string_view text) {
  const auto [entry, is_new] = numbers_.try_emplace(std::string{text}, size_of(texts_));
  if (is_new) texts_.emplace_back(text);
  return entry->second;
}

Facts FactCollector::collect(Run& run) {
  Facts facts;
  const auto add = [&](AgentId id, std::uint32_t topic, Word value) {
    facts.push_back({Fact::key_of(id, topic), value});
  };
  const auto sort_from = [&](std::size_t first) {
    std::sort(facts.begin() + static_cast<std::ptrdiff_t>(first), facts.end(),
              [](const Fact& a, const Fact& b) { return a.key < b.key; });
  };
  for (const auto& [topic, hash] : run.hash_parts()) add({}, number(topic), shortened(hash));
  sort_from(0);

  const std::array topics{number(state_topic), number("(timers)"), number("(trail or history)"), number("(locals)"),
                          number("(random stream)")};
  std::unordered_map<const Program*, AgentReader> readers;
  std::unordered_map<const Program*, std::vector<std::uint32_t>> variables;
  std::unordered_map<std::uint64_t, std::uint32_t> state_texts;
  run.for_each_agent([&](const Agent& agent) {
    const AgentId id = agent.id;
    AgentReader& reader =
        readers.try_emplace(agent.program, *agent.program, run.clock(), run.payload_types()).first->second;
    const SavedAgent& saved = reader.read(agent);
    const AgentHash parts = reader.hash_parts();
    const auto [states, is_new] = state_texts.try_emplace(parts.states);
    if (is_new) states->second = number(active_states_text(agent));
    const std::array values{states->second, shortened(parts.timers), shortened(parts.trail_and_history),
                            shortened(parts.locals), shortened(saved.random_stream)};
    const std::size_t first = facts.size();
    for (std::size_t part = 0; part < topics.size(); ++part) add(id, topics[part], values[part]);
    if (parts.clock) add(id, number("(clock or time scale)"), shortened(*parts.clock));
    if (parts.kept) add(id, number("(kept messages)"), shortened(*parts.kept));
    std::vector<std::uint32_t>& names = variables[agent.program];
    for (Slot slot = 0; slot < saved.values.size(); ++slot) {
      if (slot == names.size()) names.push_back(number(agent.program->schema.named()[slot].name));
      add(id, names[slot], saved.values[slot]);
    }
    sort_from(first);
  });
  return facts;
}

Divergence FactCollector::explain(const Facts& expected, Run& run) {
  const Facts actual = collect(run);
  // The agent with the lowest id is reported, before the world. For one agent, a variable is reported before its state,
  // and its state before anything else.
  const auto rank = [&](const Fact& fact) {
    const std::string& topic = texts_[fact.topic()];
    return std::tuple{!fact.agent(), fact.agent().number, topic.starts_with('('), topic != state_topic};
  };
  const Fact* best = nullptr;
  std::pair<const Fact*, const Fact*> sides;
  for_each_difference(expected, actual, [&](const Fact* before, const Fact* after) {
    const Fact* fact = before != nullptr ? before : after;
    if (best != nullptr && rank(*best) <= rank(*fact)) return;
    best = fact;
    sides = {before, after};
  });
  if (best == nullptr) return divergence_in(run, "the world's hash differs");

  const AgentId agent = best->agent();
  const auto has_agent = [&](const Fact& fact) { return fact.agent() == agent; };
  const bool is_in_one_run =
      agent && (std::none_of(expected.begin(), expected.end(), has_agent) || run.agent(agent).program == nullptr);
  const char* presence = sides.first == nullptr ? " is here, but was not" : " is not here, but was";
  Divergence divergence = divergence_in(
      run, is_in_one_run ? run.host().name_of(agent) + presence : describe(sides.first, sides.second, run));
  divergence.agent = agent;
  if (!is_in_one_run && !texts_[best->topic()].starts_with('(')) divergence.variable = texts_[best->topic()];
  return divergence;
}

std::string FactCollector::describe(const Fact* expected, const Fact* actual, Run& run) const {
  const Fact& fact = expected != nullptr ? *expected : *actual;
  const std::string& topic = texts_[fact.topic()];
  const std::string who = fact.agent() ? run.host().name_of(fact.agent()) : "the world";
  if (topic == state_topic && expected != nullptr && actual != nullptr && expected->value < texts_.size())
    return who + " is in " + texts_[actual->value] + ", but was in " + texts_[expected->value];
  if (topic.starts_with('(')) return who + " differs in its " + topic.substr(1, topic.size() - 2);
  if (expected == nullptr) return who + " has " + quoted(topic) + ", but had not";
  if (actual == nullptr) return who + " has no " + quoted(topic) + ", but had";
  const Program& program = *run.agent(fact.agent()).program;
  const auto show = [&](Word word) {
    return exact_text(to_value(program.symbols.find(topic)->type, word, program, program.code), run.host());
  };
  return who + "'s " + quoted(topic) + " is " + show(actual->value) + ", but was " + show(expected->value);
}

Divergence divergence_in(Run& run, const std::string& message) {
  return {.tick = run.clock().tick, .message = "tick " + std::to_string(run.clock().tick) + ": " + message};
}

}  // namespace stance::detail

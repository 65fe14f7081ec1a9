#include "persist/facts.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <tuple>

#include "base/text.hpp"
#include "persist/saved_agent.hpp"
#include "persist/world_hash.hpp"
#include "runtime/lookup.hpp"
#include "runtime/values.hpp"

namespace stance::detail {
namespace {

constexpr std::string_view state_topic = "(state)";

Word shortened(std::uint64_t hash) { return static_cast<Word>(hash ^ hash >> 32U); }

std::string states_text(const Agent& agent) {
  std::string text;
  for (const std::string_view path : innermost_paths(agent)) text += (text.empty() ? "" : ", ") + quoted(path);
  return text + (*agent.status == Status::stopped ? ", stopped" : "");
}

// Floats that differ must look different.
std::string exact_text(const Value& value, const Host& host) {
  std::string text;
  std::array<char, 32> digits{};
  if (const auto* real = std::get_if<float>(&value)) {
    text.assign(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), *real).ptr);
  } else {
    append_text(value, host, text);
  }
  return text;
}

}  // namespace

std::uint32_t FactCollector::number(std::string_view text) {
  const auto [entry, is_new] = numbers_.try_emplace(std::string{text}, size_of(texts_));
  if (is_new) texts_.emplace_back(text);
  return entry->second;
}

Facts FactCollector::collect(WorldRuntime& world) {
  world.require_idle();
  Facts facts;
  const auto add = [&](AgentId id, std::uint32_t topic, Word value) {
    facts.push_back({Fact::key_of(id, topic), value});
  };
  const auto sort_from = [&](std::size_t first) {
    std::sort(facts.begin() + static_cast<std::ptrdiff_t>(first), facts.end(),
              [](const Fact& a, const Fact& b) { return a.key < b.key; });
  };
  const WorldHash hash{world, WorldHash::without_agents};
  add({}, number("(tick, rate or seed)"), shortened(hash.clock));
  add({}, number("(ids, names or groups)"), shortened(hash.directory));
  add({}, number("(mail)"), shortened(hash.mail));
  sort_from(0);

  const std::array topics{number(state_topic), number("(timers)"), number("(trail or history)"), number("(locals)"),
                          number("(random stream)")};
  AgentReaders readers;
  std::vector<std::vector<std::uint32_t>> variables(world.agents.crowds.size());
  std::unordered_map<std::uint64_t, std::uint32_t> state_texts;
  world.agents.directory.everyone().for_each([&](AgentId id) {
    const Agent agent = world.agents.agent(id);
    const std::size_t crowd = world.agents.directory.locate(id)->crowd;
    AgentReader& reader = readers.of(crowd, *agent.program);
    const SavedAgent& saved = reader.read(agent);
    const AgentHash parts = reader.hash_parts();
    const auto [states, is_new] = state_texts.try_emplace(parts.states);
    if (is_new) states->second = number(states_text(agent));
    const std::array values{states->second, shortened(parts.timers), shortened(parts.past), shortened(parts.locals),
                            shortened(saved.stream)};
    const std::size_t first = facts.size();
    for (std::size_t part = 0; part < topics.size(); ++part) add(id, topics[part], values[part]);
    std::vector<std::uint32_t>& names = variables[crowd];
    for (Slot slot = 0; slot < saved.values.size(); ++slot) {
      if (slot == names.size()) names.push_back(number(agent.program->schema.named()[slot].name));
      add(id, names[slot], saved.values[slot]);
    }
    sort_from(first);
    return true;
  });
  return facts;
}

Divergence FactCollector::explain(const Facts& expected, WorldRuntime& world) {
  const Facts actual = collect(world);
  // The first agent says more than the world does, and a variable more than a state, which says more than the rest.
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
  Divergence divergence{.tick = world.clock().tick, .message = "the world's hash differs"};
  if (best != nullptr) explain(sides.first, sides.second, world, divergence);
  divergence.message = "tick " + std::to_string(divergence.tick) + ": " + divergence.message;
  // An agent that only one run has differs in everything.
  const auto has_agent = [&](const Fact& fact) { return fact.agent() == divergence.agent; };
  if (divergence.agent && (std::none_of(expected.begin(), expected.end(), has_agent) ||
                           world.agents.agent(divergence.agent).program == nullptr)) {
    divergence.variable.clear();
    divergence.message = "tick " + std::to_string(divergence.tick) + ": ";
    world.append_name(divergence.agent, divergence.message);
    divergence.message += sides.first == nullptr ? " is here, but was not" : " is not here, but was";
  }
  return divergence;
}

void FactCollector::explain(const Fact* expected, const Fact* actual, WorldRuntime& world,
                            Divergence& divergence) const {
  const Fact& fact = expected != nullptr ? *expected : *actual;
  const std::string& topic = texts_[fact.topic()];
  divergence.agent = fact.agent();
  std::string who = fact.agent() ? "" : "the world";
  if (fact.agent()) world.append_name(fact.agent(), who);
  const bool has_both = expected != nullptr && actual != nullptr;
  if (topic == state_topic && has_both && expected->value < texts_.size()) {
    divergence.message = who + " is in " + texts_[actual->value] + ", but was in " + texts_[expected->value];
  } else if (topic.starts_with('(')) {
    divergence.message = who + " differs in its " + topic.substr(1, topic.size() - 2);
  } else if (has_both) {
    const Program& program = *world.agents.agent(fact.agent()).program;
    const auto show = [&](Word word) {
      return exact_text(to_value(program.symbols.find(topic)->type, word, program, program.code), world);
    };
    divergence.message =
        who + "'s " + quoted(topic) + " is " + show(actual->value) + ", but was " + show(expected->value);
  } else {
    divergence.message = who + (actual != nullptr ? " has " + quoted(topic) + ", but had not"
                                                  : " has no " + quoted(topic) + ", but had");
  }
  if (!topic.starts_with('(')) divergence.variable = topic;
}

}  // namespace stance::detail

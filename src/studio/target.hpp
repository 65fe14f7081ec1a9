// What the page looks at: a World, or a game's Machines.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "debug/trace_log.hpp"
#include "runtime/shared_variables.hpp"
#include "runtime/trace_listener.hpp"
#include "stance/world.hpp"

namespace stance::studio {

/// The limits of a world that the studio runs itself. They are low enough for the memory of a page.
inline WorldOptions limited_world(double rate, std::uint64_t seed) {
  return {
      .rate = rate, .seed = seed, .max_letters = 2'000'000, .max_agents = 2'000'000, .max_agent_bytes = 256U << 20U};
}

/// The id of an agent is its own in a world. A machine gets one from the studio.
class Target {
 public:
  /// Returns the id of an agent for which the condition holds, or `missing` if it holds for the whole world, or else 0.
  using Condition = std::function<std::uint32_t(Target&)>;

  virtual ~Target() = default;

  virtual std::int64_t tick() const = 0;
  virtual double rate() const = 0;
  virtual bool halted() const = 0;
  /// Two results are equal only if the charts have not been replaced in between. It keeps the charts alive.
  virtual std::vector<std::shared_ptr<const void>> charts() const = 0;

  virtual std::size_t count() const = 0;
  /// No agent has an id outside this range.
  virtual detail::Range ids() const = 0;
  /// Its program is null if there is no such agent.
  virtual detail::Agent agent(std::uint32_t id) const = 0;
  virtual std::string name(std::uint32_t id) const = 0;
  /// Returns 0 if no agent has this name.
  virtual std::uint32_t find(std::string_view name) const = 0;
  /// The name of an agent that is the value of a variable.
  virtual std::string name_of_value(AgentId agent) const = 0;
  /// A machine has shared variables of its own. Null if there is no such machine.
  virtual const detail::SharedVariables* shared(std::uint32_t id) const = 0;
  /// Visits about `most` agents of the charts that `wants` accepts, and returns how many those have in all.
  virtual std::size_t sample(const std::function<bool(const detail::Program&)>& wants, std::size_t most,
                             const std::function<void(std::uint32_t, const detail::Agent&)>& visit) const = 0;

  /// `to` names an agent or a group.
  virtual Result<> send(std::string_view to, std::string_view event, std::string_view value) = 0;
  virtual Result<> set(std::uint32_t agent, std::string_view variable, std::string_view value) = 0;
  virtual Result<Changes> reload(const Draft& draft) = 0;
  /// It is valid until `charts` changes.
  virtual Result<Condition> compile(std::string_view condition) = 0;

  /// Whether the world, or the machine with this id, has the listener.
  virtual bool has_listener(std::uint32_t machine, const detail::TraceListener& listener) const = 0;
  virtual void add_listener(std::uint32_t machine, std::shared_ptr<detail::TraceListener> listener) = 0;
  /// The ids of the machines or, for a world, only 0.
  virtual std::vector<std::uint32_t> hosts() const = 0;
  virtual std::shared_ptr<detail::TraceListener> make_recorder(std::uint32_t machine,
                                                               std::shared_ptr<detail::TraceLog> trace) const = 0;
};

}  // namespace stance::studio

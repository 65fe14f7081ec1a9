// What an agent has at hand while it runs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "step/agent.hpp"
#include "step/clock.hpp"
#include "step/observers.hpp"

namespace stance::detail {

/// A message being handled, or raised and waiting.
struct Arrival {
  std::span<const Event> events{};
  std::span<const std::uint64_t> keys{};  // see Signal::keys
  AgentId sender{};
  Type type = Type::unknown;
  Word value = 0;
  StateIndex done = missing;      // for `done`: the state that it is raised for
  const Place* origin = nullptr;  // of the action that raised it
};

/// The one who steps an agent, and stands for all outside it.
class Host {
 public:
  virtual void post(const Code& code, const Mailing& mailing, AgentId sender, AgentId to, float seconds,
                    Word value) = 0;
  virtual void cancel(AgentId sender, std::uint64_t set) = 0;
  virtual AgentId find(const CastName& name) const = 0;
  virtual void append_name(AgentId agent, std::string& text) const = 0;
  virtual void report(const Diagnostic& diagnostic) = 0;

 protected:
  ~Host() = default;
};

struct Turn {
  Host& host;
  Clock clock{};
  Observers observers{};

  Agent agent{};
  std::int32_t index = 0;  // within its row of the agents table, while it spawns
  const Arrival* arrival = nullptr;
  std::vector<Arrival> raised{};

  /// Fills in when and who.
  void tell(Record record) {
    record.tick = clock.tick;
    record.agent = agent.id;
    observers.tell(record);
  }
};

}  // namespace stance::detail

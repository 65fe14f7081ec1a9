// Lets the page look at a game's Machines, during one poll.
#pragma once

#include <map>

#include "stance/debug.hpp"
#include "studio/target.hpp"

namespace stance::studio {

/// What lasts from one poll to the next. A machine is known by its name, because it may move.
struct KnownMachines {
  std::map<std::string, std::uint32_t, std::less<>> ids;
  std::uint32_t next_id = 0x80000000;  // A trace needs ids that no AgentId in a variable has.
};

class MachineTarget final : public Target {
 public:
  MachineTarget(std::span<const DebugMachine> machines, KnownMachines& known);

  std::int64_t tick() const override;
  double rate() const override;
  bool halted() const override { return false; }
  std::vector<std::shared_ptr<const void>> charts() const override;

  std::size_t count() const override { return machines_.size(); }
  detail::Range ids() const override;
  detail::Agent agent(std::uint32_t id) const override;
  std::string name(std::uint32_t id) const override;
  std::uint32_t find(std::string_view name) const override;
  std::string name_of_value(AgentId agent) const override;
  const detail::SharedVariables* shared(std::uint32_t id) const override;
  std::size_t sample(const std::function<bool(const detail::Program&)>& wants, std::size_t most,
                     const std::function<void(std::uint32_t, const detail::Agent&)>& visit) const override;

  Result<> send(std::string_view to, std::string_view event, std::string_view value) override;
  Result<> set(std::uint32_t agent, std::string_view variable, std::string_view value) override;
  Result<Changes> reload(const Draft& draft) override;
  Result<Condition> compile(std::string_view condition) override;

  bool has_listener(std::uint32_t machine, const detail::TraceListener& listener) const override;
  void add_listener(std::uint32_t machine, std::shared_ptr<detail::TraceListener> listener) override;
  std::vector<std::uint32_t> hosts() const override;
  std::shared_ptr<detail::TraceListener> make_recorder(std::uint32_t machine,
                                                       std::shared_ptr<detail::TraceLog> trace) const override;

  /// A machine, which keeps its runtime for as long as this lives.
  struct Entry;

 private:
  Entry* entry(std::uint32_t id) const;

  std::map<std::uint32_t, std::shared_ptr<Entry>> machines_;
  std::uint32_t first_ = 0;  // The first that the game has listed gives the tick.
};

}  // namespace stance::studio

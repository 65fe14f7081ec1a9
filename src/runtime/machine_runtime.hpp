// What is behind a Machine: a world of one.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/machine_state.hpp"
#include "stance/machine.hpp"

namespace stance::detail {

class MachineRuntime final : public Host {
 public:
  MachineRuntime() = default;
  MachineRuntime(const MachineRuntime&) = delete;
  MachineRuntime& operator=(const MachineRuntime&) = delete;
  ~MachineRuntime() = default;

  /// Takes all from `other` but its observers.
  void copy(const MachineRuntime& other);

  bool busy() const { return busy_; }
  bool started() const { return life_.setup != nullptr; }
  Status status() const { return life_.status; }
  Observers& observers() { return turn().observers; }
  ExecutionContext& turn() { return stepper_.turn(); }
  Life& life() { return life_; }
  const Clock& clock() const { return stepper_.clock(); }
  Agent agent(void* owner) { return life_.agent(owner); }

  void start(const OwnerAndChart& part, MachineOptions&& options);
  /// A life whose words are all 0.
  Life blank_life(const OwnerAndChart& part, MachineOptions&& options);
  /// Goes on with another life.
  void take_up(Life&& life, const Clock& clock);
  /// See Stepper::mend.
  void mend(void* owner, std::span<const Slot> fresh);

  inline void tick(void* owner);
  inline void update(void* owner, double dt);
  inline bool send(void* owner, const Event& event);

  bool send(void* owner, std::span<const Event> events, const SendOptions& options);
  void request(void* owner, const Request& request);
  void pick_entry(const Name& state) { life_.entry = state.name(); }
  void cancel_any(std::uint64_t set);

  void report(const Diagnostic& diagnostic) override { report_to(life_.options().report, diagnostic); }
  void append_name(AgentId agent, std::string& text) const override;

 private:
  using Letter = Life::Letter;

  /// Points the stepper and the shortcuts at `life_`.
  void move_in();
  void select(void* owner) { turn().agent.owner = agent(owner).owner; }
  /// `ticked` is the state whose `update` a shortcut has run last, or `missing`.
  void finish_tick(void* owner, StateIndex ticked);
  void tie_up(void* owner);
  void show_to_probes();

  // solo_shortcuts.hpp
  inline void advance(void* owner, double ticks, float dt);
  inline bool run_update(void* owner, const DirectCall& hook);
  inline void call(void* owner, const DirectCall& call, Request* decision);
  inline bool has_loose_ends();

  // solo_mail.cpp
  void post(const Code& code, const Mailing& mailing, AgentId sender, AgentId to, float seconds, Word value) override;
  void post(const Recipient& to, std::span<const Event> events, const SendOptions& options) override;
  void cancel(AgentId sender, std::uint64_t set) override;
  void call_later(const Native& function, AgentId agent, std::span<const Value> arguments) override;
  AgentId find(const CastName& name) const override;
  std::string_view stand_in_name(AgentId agent) const;
  void keep(Letter letter, float seconds, const Place& origin);
  void keep_from_code(std::span<const Event> events, const SendOptions& options);
  void pass_on(const Recipient& to, const Message& message, Seconds after);
  void deliver_due_mail();

  template <class Matches>
  void withdraw(Matches matches);

  Life life_;
  Stepper stepper_{*this, 60};
  Signal incoming_;
  std::vector<Letter> round_;
  bool busy_ = false;

  // Kept ready for the shortcuts.
  const Shortcuts* shortcuts_ = nullptr;
  const Updates* updates_ = nullptr;
  Word* lane_ = nullptr;
  Frame frame_{.turn = &stepper_.turn()};
  Request decision_;
  SendOptions no_options_;
  Arrival hop_arrival_{.payload = &no_options_.with};
};

}  // namespace stance::detail

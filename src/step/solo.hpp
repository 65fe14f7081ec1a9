// What is behind a Machine: a world of one.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "stance/machine.hpp"
#include "step/signal_table.hpp"
#include "step/stepper.hpp"

namespace stance::detail {

class Solo final : public Host {
 public:
  Solo() = default;
  Solo(const Solo&) = delete;
  Solo& operator=(const Solo&) = delete;
  ~Solo() = default;

  /// Takes all from `other` but its observers.
  void copy(const Solo& other);

  bool busy() const { return busy_; }
  bool started() const { return life_.program != nullptr; }
  Status status() const { return life_.status; }
  Observers& observers() { return turn().observers; }
  /// Once started. `owner` may be null where no C++ of the game's will run.
  Agent agent(void* owner);

  void start(void* owner, void* chart_owner, std::shared_ptr<const Program> program, MachineOptions&& options);

  inline void tick(void* owner);
  inline void update(void* owner, double dt);
  inline bool send(void* owner, const Event& event);

  bool send(void* owner, std::span<const Event> events, const SendOptions& options);
  void request(void* owner, const Request& request);
  void pick_entry(const Name& state) { life_.entry = state.name(); }
  void cancel_any(std::uint64_t set);

  void report(const Diagnostic& diagnostic) override { report_to(life_.options.report, diagnostic); }

 private:
  struct Letter {
    double due = 0;
    std::uint32_t signal = 0;
    AgentId sender{};
    Type type = Type::unknown;
    Word value = 0;
    std::optional<Payload> payload{};  // if C++ sent it
    bool withdrawn = false;
  };

  /// With the clock, all that a copy takes.
  struct Life {
    std::shared_ptr<const Program> program;
    MachineOptions options;
    std::ptrdiff_t owner_offset = 0;  // from the machine's Owner to the chart's
    float fixed_dt = 0;
    std::vector<Word> words;
    std::vector<Wide> wides;
    std::vector<Word> constants;
    Status status = Status::absent;
    std::optional<std::string> entry;
    SignalTable signals;
    std::vector<Letter> letters;  // in order of due time, then of sending
    std::size_t postponed = 0;    // how many of the first wait for the next tick, though they are due
    bool warned_of_rounds = false;
  };

  Turn& turn() { return stepper_.turn(); }
  /// Points the stepper and the shortcuts at `life_`.
  void move_in();
  void select(void* owner) { turn().agent.owner = agent(owner).owner; }
  /// `ticked` is the state whose `update` a shortcut has run last, or `missing`.
  void finish_tick(void* owner, StateIndex ticked);
  void tie_up(void* owner);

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
  void append_name(AgentId agent, std::string& text) const override;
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

// What is behind a World: its agents, their mail, and the order of a tick.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "chart/scenario.hpp"
#include "stance/world.hpp"
#include "step/stepper.hpp"
#include "world/crowd.hpp"
#include "world/post_office.hpp"
#include "world/roster.hpp"

namespace stance::detail {

/// A scenario that has been loaded.
struct Staging {
  using Appointment = std::pair<std::int64_t, std::uint32_t>;  // a tick, and a row of the script

  Scenario scenario;
  std::uint16_t first_crowd = 0;
  std::vector<AgentId> first_ids;         // of each row of the cast
  std::vector<std::int64_t> line_ticks;   // of each line of the script
  std::vector<Appointment> appointments;  // those still to come, the next one last
};

class Simulation final : private Host {
 public:
  explicit Simulation(WorldOptions options);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation() = default;

  // simulation.cpp
  void step();
  const Clock& clock() const { return stepper_.clock(); }
  Observers& observers() { return stepper_.observers(); }
  const Roster& roster() const { return roster_; }
  bool halted() const { return halted_; }
  /// Its program is null if the id is not in the world.
  Agent agent(AgentId id);

  // mail.cpp
  MailCounts mail() const { return {post_.pending(), delivered_, undeliverable_}; }

  // staging.cpp
  Result<> load(const WorldDraft& draft);
  Result<> input(const Input& input);

 private:
  /// Marks the world as running for as long as it lives.
  class Busy {
   public:
    explicit Busy(Simulation& simulation);
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy() { simulation_.busy_ = false; }

   private:
    Simulation& simulation_;
  };

  // simulation.cpp
  bool select_running(AgentId id);
  std::uint16_t add_crowd(std::shared_ptr<const Program> program);
  AgentId find(const CastName& name) const override { return roster_.find(name.key); }
  void append_name(AgentId agent, std::string& text) const override { roster_.append_name(agent, text); }
  void report(const Diagnostic& diagnostic) override;

  // mail.cpp
  void post(const Code& code, const Mailing& mailing, AgentId sender, AgentId to, float seconds, Word value) override;
  void post(Letter letter, float seconds, const Place& origin);
  void cancel(AgentId sender, std::uint64_t set) override { post_.cancel(sender, set); }
  void deliver_due_mail();
  void deliver(const Letter& letter);
  std::string describe(const Letter& letter) const;

  // staging.cpp
  void check_room(const Scenario& scenario, Diagnostics& errors) const;
  void schedule(Staging& staging, Diagnostics& errors);
  void add_charts(Staging& staging);
  void spawn_cast(Staging& staging);
  void run_inputs(Staging& staging);
  void run_script_row(const Staging& staging, const ScriptRow& row);
  void run_cue(AgentId id, const Code& code, const Cue& cue);

  WorldOptions options_;
  Stepper stepper_;
  Roster roster_;
  std::deque<Crowd> crowds_;
  std::deque<Staging> stagings_;
  PostOffice post_;
  std::uint64_t delivered_ = 0;
  std::uint64_t undeliverable_ = 0;
  std::int64_t reports_tick_ = 0;
  std::size_t reports_ = 0;  // in that tick
  bool warned_of_rounds_ = false;
  bool halted_ = false;
  bool busy_ = false;
};

}  // namespace stance::detail

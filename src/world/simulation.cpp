#include "world/simulation.hpp"

#include <cmath>
#include <utility>

namespace stance::detail {

Simulation::Busy::Busy(Simulation& simulation) : simulation_(simulation) {
  require(!simulation.busy_, "a World cannot be stepped or loaded from inside its own step");
  simulation.busy_ = true;
}

Simulation::Simulation(WorldOptions options) : options_(std::move(options)), stepper_(*this, options_.rate) {
  require(std::isfinite(options_.rate) && options_.rate > 0, "a rate must be finite and above 0");
}

Agent Simulation::agent(AgentId id) {
  Address* address = roster_.address(id);
  return address == nullptr ? Agent{} : crowds_[address->crowd].agent(address->row, &address->status);
}

bool Simulation::select_running(AgentId id) {
  Address* address = roster_.address(id);
  if (address == nullptr || address->status != Status::running) return false;
  stepper_.select(crowds_[address->crowd].agent(address->row, &address->status));
  return true;
}

std::uint16_t Simulation::add_crowd(std::shared_ptr<const Program> program) {
  for (const std::string& event : program->code.events.names()) post_.learn_spelling(event);
  std::vector<Word> constants = work_out_constants(*program, clock(), *this);
  crowds_.emplace_back(std::move(program), std::move(constants));
  return static_cast<std::uint16_t>(crowds_.size() - 1);
}

void Simulation::step() {
  const Busy busy{*this};
  if (halted_) return;
  Clock& clock = stepper_.clock();
  clock.now = static_cast<double>(++clock.tick);
  post_.advance();
  for (Staging& staging : stagings_) run_inputs(staging);
  roster_.group(Roster::everyone).for_each([&](AgentId id) {
    if (!halted_ && select_running(id)) stepper_.tick();
    return !halted_;
  });
  deliver_due_mail();
}

// One fault in a chart can stop a million agents at once.
void Simulation::report(const Diagnostic& diagnostic) {
  constexpr std::size_t most = 10;
  if (std::exchange(reports_tick_, clock().tick) != clock().tick) reports_ = 0;
  if (++reports_ <= most) report_to(options_.report, diagnostic);
  if (reports_ == most + 1) {
    report_to(options_.report, diagnose(Severity::error, {}, {}, "further errors of this tick are not listed"));
  }
}

}  // namespace stance::detail

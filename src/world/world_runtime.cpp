#include "world/world_runtime.hpp"

#include <utility>

namespace stance::detail {

WorldRuntime::WorldRuntime(WorldOptions options) : options_(std::move(options)), stepper_(*this, options_.rate) {
  stepper_.turn().game = options_.game;
}

WorldRuntime::~WorldRuntime() { require(!busy_, "a World cannot be destroyed from inside its own step"); }

void WorldRuntime::require_idle() const {
  require(!busy_, "a World cannot load, step, deliver, take input, save, restore or reload from inside its own step");
}

Running WorldRuntime::occupy() {
  require_idle();
  return Running{busy_};
}

Agent WorldRuntime::agent(AgentId id) {
  Address* address = roster_.address(id);
  if (address == nullptr || address->row == missing) return {};
  return crowds_[address->crowd]->agent(address->row, &address->status);
}

std::size_t WorldRuntime::find_crowd(std::string_view chart) {
  Suggestion suggestion{chart};
  for (std::size_t number = 0; number < crowds_.size(); ++number) {
    const Program& program = crowds_[number]->program();
    if (program.has_owner) continue;
    if (same_name(program.name, chart)) return number;
    suggestion.consider(program.name);
  }
  report(diagnose(Severity::error, {}, {}, "no chart without an owner is called " + quoted(chart) + suggestion.text()));
  return missing;
}

void WorldRuntime::column_written(std::size_t crowd, Slot variable) {
  if (witness() != nullptr) witness()->lend_column(crowd, variable);
  if (Shelves* shelves = batcher_.shelves(crowd)) shelves->column_written(variable);
}

std::size_t WorldRuntime::crowd_of(const Program& program) const {
  const auto found = crowd_numbers_->find(&program);
  return found == crowd_numbers_->end() || found->second.program.expired() ? missing : found->second.number;
}

std::uint16_t WorldRuntime::crowd_for(const std::shared_ptr<const Program>& program) {
  if (const std::size_t known = crowd_of(*program); known != missing) return static_cast<std::uint16_t>(known);
  const auto number = static_cast<std::uint16_t>(crowds_.size());
  crowd_numbers_.edit()[program.get()] = {program, number};
  post_.signals().learn(*program);
  crowds_.push_back(std::make_unique<Crowd>(program, work_out_constants(*program, clock(), *this)));
  return number;
}

void WorldRuntime::step() {
  const Running busy = occupy();
  deliver_due_mail();  // what the game sent since the last step
  const bool was_halted = tally_.halted;
  if (!was_halted) {
    Clock& clock = stepper_.turn().clock;
    clock.now = static_cast<double>(++clock.tick);
    post_.advance();
    for (const std::shared_ptr<const Staging>& staging : stagings_) run_inputs(*staging);
    tick_agents();
    deliver_due_mail();
  }
  finish();
  if (!was_halted) show_to_probes();
}

void WorldRuntime::show_to_probes() {
  for (Probe* probe : observers().probes()) {
    probe->end_tick(turn());
    roster_.group(Roster::everyone).for_each([&](AgentId id) {
      probe->sample(turn(), agent(id));
      return true;
    });
  }
}

void WorldRuntime::deliver() {
  const Running busy = occupy();
  deliver_due_mail();
  finish();
}

void WorldRuntime::call_later(const Native& function, AgentId agent, std::span<const Value> arguments) {
  calls_.push_back({&function, agent, {size_of(call_arguments_), static_cast<std::uint32_t>(arguments.size())}});
  call_arguments_.insert(call_arguments_.end(), arguments.begin(), arguments.end());
}

void WorldRuntime::finish() {
  while (!calls_.empty() || !errands_.empty()) {
    // No agent runs during a call, so the list cannot grow here.
    for (const WaitingCall& call : calls_) {
      (*call.function)({.args = call.arguments.of(call_arguments_), .word = call.agent.number});
    }
    calls_.clear();
    call_arguments_.clear();
    // NOLINTNEXTLINE(modernize-loop-convert): an errand may add others
    for (std::size_t next = 0; next < errands_.size(); ++next) run_errand(Errand{std::move(errands_[next])});
    errands_.clear();
  }
}

// One fault in a chart can stop a million agents at once.
void WorldRuntime::report(const Diagnostic& diagnostic) {
  constexpr std::size_t most = 10;
  if (std::exchange(reports_tick_, clock().tick) != clock().tick) reports_ = 0;
  if (++reports_ <= most) report_to(options_.report, diagnostic);
  if (reports_ == most + 1) {
    report_to(options_.report, diagnose(Severity::error, {}, {}, "further errors of this tick are not listed"));
  }
}

}  // namespace stance::detail

// The calls of a Machine: how it is copied and moved, and what each call does before the machine has started.
#include <cmath>
#include <utility>

#include "runtime/lookup.hpp"
#include "runtime/machine_runtime.hpp"

namespace stance::detail {

MachineCore::MachineCore() noexcept = default;
MachineCore::MachineCore(const MachineCore& other) { *this = other; }
MachineCore::MachineCore(MachineCore&& other) noexcept { *this = std::move(other); }
MachineCore::~MachineCore() { require_idle(); }

MachineCore& MachineCore::operator=(const MachineCore& other) {
  require_idle();
  other.require_idle();
  if (this == &other) return *this;
  if (other.runtime_ != nullptr) {
    runtime().copy(*other.runtime_);
  } else if (runtime_ != nullptr) {
    runtime_->copy(MachineRuntime{});
  }
  return *this;
}

MachineCore& MachineCore::operator=(MachineCore&& other) noexcept {
  require_idle();
  other.require_idle();
  runtime_ = std::move(other.runtime_);
  return *this;
}

void MachineCore::require_idle() const {
  require(runtime_ == nullptr || !runtime_->busy(),
          "a Machine cannot be copied, moved, saved, reloaded or destroyed from inside its own hook");
}

MachineRuntime& MachineCore::runtime() {
  if (runtime_ == nullptr) runtime_ = std::make_unique<MachineRuntime>();
  return *runtime_;
}

bool MachineCore::started() const { return runtime_ != nullptr && runtime_->started(); }
Status MachineCore::status() const { return runtime_ == nullptr ? Status::absent : runtime_->state.status; }

void MachineCore::start(const OwnerAndChart& chart, MachineOptions&& options) {
  runtime().start(chart, std::move(options));
}

bool MachineCore::send(void* owner, std::span<const Event> events, const SendOptions& options) {
  return runtime_ != nullptr && runtime_->send(owner, events, options);
}

void MachineCore::stop(void* owner) {
  if (runtime_ != nullptr) runtime_->submit({{}, command::Remove{Exits::run}}, owner);
}

void MachineCore::cancel(const EventSet& events) {
  if (runtime_ != nullptr) runtime_->submit({{}, command::Cancel{set_key(events), events}}, nullptr);
}

bool MachineCore::go(void* owner, const Name& state, std::optional<History> history) {
  return runtime().submit({{}, command::Go{&state, history}}, owner);
}

bool MachineCore::back(void* owner) { return runtime_ != nullptr && runtime_->submit({{}, command::Back{}}, owner); }

bool MachineCore::in(const Name& state) const {
  return started() && is_in(runtime_->state.agent(nullptr), state, 0, *runtime_);
}

std::string_view MachineCore::current() const {
  return started() ? current_path(runtime_->state.agent(nullptr), 0) : std::string_view{};
}

std::string_view MachineCore::previous() const {
  return started() ? previous_path(runtime_->state.agent(nullptr), 0) : std::string_view{};
}

std::vector<std::string_view> MachineCore::states() const {
  return started() ? innermost_paths(runtime_->state.agent(nullptr)) : std::vector<std::string_view>{};
}

std::optional<Value> MachineCore::get(void* owner, const Name& variable, OptionAs option_as) const {
  return started() ? read_named(runtime_->state.agent(owner), variable, option_as, *runtime_) : std::nullopt;
}

bool MachineCore::set(void* owner, const Name& variable, const Value& value) {
  require(started(), "a Machine has no variables to set before it is started");
  return runtime_->submit({runtime_->state.options().id, command::Set{&variable, &value}}, owner);
}

void MachineCore::freeze(double seconds) {
  require(started(), "a Machine cannot be frozen before it is started");
  runtime_->submit({{}, command::ChangeClock::freeze(seconds)}, nullptr);
}

void MachineCore::set_timescale(double scale) {
  require(started(), "a Machine has no time scale to set before it is started");
  runtime_->submit({{}, command::ChangeClock::set_timescale(scale)}, nullptr);
}

float MachineCore::next_timescale() const {
  if (!started() || runtime_->state.status != Status::running) return 1;
  const AgentClock& clock = runtime_->state.clock;
  return clock.misses_next_tick(runtime_->context().clock) ? 0 : clock.timescale;
}

ObserverId MachineCore::observe(Observer observer, bool all_records) {
  return runtime().context().observers.add(std::move(observer),
                                           all_records ? std::nullopt : std::optional{Record::Type::change});
}

void MachineCore::forget(ObserverId observer) {
  if (runtime_ != nullptr) runtime_->context().observers.remove(observer);
}

}  // namespace stance::detail

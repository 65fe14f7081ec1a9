// The calls of a Machine: how it is copied and moved, and when it borrows a runtime.
#include <utility>

#include "runtime/lookup.hpp"
#include "runtime/machine_runtime.hpp"

namespace stance::detail {

RuntimeOrTick::~RuntimeOrTick() { exchange(nullptr); }

std::unique_ptr<MachineRuntime> RuntimeOrTick::exchange(std::unique_ptr<MachineRuntime> runtime) {
  std::unique_ptr<MachineRuntime> before{has_runtime() ? &**this : nullptr};
  bits_ = runtime == nullptr ? 0 : reinterpret_cast<std::uintptr_t>(runtime.release()) + owns_runtime;
  return before;
}

MachineCore::MachineCore() noexcept = default;
MachineCore::MachineCore(const MachineCore& other) { *this = other; }
MachineCore::MachineCore(MachineCore&& other) noexcept { *this = std::move(other); }
MachineCore::~MachineCore() { require_idle(); }

MachineCore& MachineCore::operator=(const MachineCore& other) {
  require_idle();
  other.require_idle();
  if (this == &other) return *this;
  data_ = other.data_;
  if (runtime_.has_runtime() || other.runtime_.has_runtime()) {
    const BorrowedRuntime runtime{*this};
    runtime->copy(other.runtime_.has_runtime() ? &*other.runtime_ : nullptr);
  } else {
    runtime_.set_tick(other.runtime_.tick());
  }
  return *this;
}

MachineCore& MachineCore::operator=(MachineCore&& other) noexcept {
  require_idle();
  other.require_idle();
  runtime_.exchange(other.runtime_.exchange(nullptr));
  data_ = std::move(other.data_);
  if (runtime_.has_runtime()) runtime_->attach(data_);
  return *this;
}

void MachineCore::require_idle() const {
  require(!data_.is_busy, "a Machine cannot be copied, moved, saved, reloaded or destroyed from inside its own hook");
}

void MachineCore::take_runtime(MachineSetup* setup) const {
  if (setup == nullptr) setup = data_.setup();
  runtime_.exchange(setup != nullptr ? setup->pool.take() : std::make_unique<MachineRuntime>());
  runtime_->attach(data_);
  runtime_->load_clock();
  runtime_->context().message = nullptr;  // A hook may have thrown an exception.
}

void MachineCore::return_runtime_if_unused() const {
  if (data_.is_busy || runtime_->borrowers > 0 || runtime_->is_needed()) return;
  runtime_->store_clock();
  std::unique_ptr<MachineRuntime> runtime = runtime_.exchange(nullptr);
  if (started()) data_.setup()->pool.give_back(std::move(runtime));
}

void MachineCore::start(const OwnerAndChart& chart, MachineOptions&& options) {
  require(!data_.is_busy, "a Machine cannot be started from inside its own hook");
  MachineData data{MachineSetup::acquire(chart, options), options.id};
  const BorrowedRuntime runtime{*this, data.setup()};
  runtime->start(chart, std::move(data), options);
}

bool MachineCore::send(void* owner, std::span<const Event> events, const SendOptions& options) {
  if (!started()) return false;
  const BorrowedRuntime runtime{*this};
  return runtime->send(owner, events, options);
}

void MachineCore::stop(void* owner) {
  if (!started()) return;
  const BorrowedRuntime runtime{*this};
  runtime->submit({{}, command::Remove{Exits::run}}, owner);
}

void MachineCore::cancel(const EventSet& events) {
  if (runtime_.has_runtime()) runtime_->submit({{}, command::Cancel{set_key(events), events}}, nullptr);
}

bool MachineCore::go(void* owner, const Name& state, std::optional<History> history) {
  const BorrowedRuntime runtime{*this};
  return runtime->submit({{}, command::Go{&state, history}}, owner);
}

bool MachineCore::back(void* owner) {
  if (!started()) return false;
  const BorrowedRuntime runtime{*this};
  return runtime->submit({{}, command::Back{}}, owner);
}

Agent MachineCore::agent(void* owner) const {
  return runtime_.has_runtime() ? runtime_->state.agent(owner) : MachineState::agent_of(data_, owner);
}

bool MachineCore::in(const Name& state) const {
  if (!started()) return false;
  const StateIndex known = data_.setup()->program.tree.find_named(state, 0, 0);
  return known != missing ? agent(nullptr).is_active(known) : is_in(agent(nullptr), state, 0, *BorrowedRuntime{*this});
}

std::string_view MachineCore::current() const {
  return started() ? current_path(agent(nullptr), 0) : std::string_view{};
}

std::string_view MachineCore::previous() const {
  return started() ? previous_path(agent(nullptr), 0) : std::string_view{};
}

std::vector<std::string_view> MachineCore::states() const {
  return started() ? innermost_paths(agent(nullptr)) : std::vector<std::string_view>{};
}

bool MachineCore::is_compiled() const { return started() && data_.setup()->dispatch.is_compiled(); }

std::optional<Value> MachineCore::get(void* owner, const Name& variable, OptionAs option_as) const {
  if (!started()) return std::nullopt;
  const BorrowedRuntime runtime{*this};
  return read_named(agent(owner), variable, option_as, *runtime);
}

bool MachineCore::set(void* owner, const Name& variable, const Value& value) {
  require(started(), "a Machine has no variables to set before it is started");
  const BorrowedRuntime runtime{*this};
  return runtime->submit({data_.id, command::Set{&variable, &value}}, owner);
}

void MachineCore::freeze(double seconds) {
  require(started(), "a Machine cannot be frozen before it is started");
  BorrowedRuntime { *this } -> submit({{}, command::ChangeClock::freeze(seconds)}, nullptr);
}

void MachineCore::set_timescale(double scale) {
  require(started(), "a Machine has no time scale to set before it is started");
  BorrowedRuntime { *this } -> submit({{}, command::ChangeClock::set_timescale(scale)}, nullptr);
}

float MachineCore::next_timescale() const {
  if (!runtime_.has_runtime() || data_.status != Status::running) return 1;
  const AgentClock& clock = runtime_->state.clock;
  return clock.misses_next_tick(runtime_->context().clock) ? 0 : clock.timescale;
}

ObserverId MachineCore::observe(Observer observer, bool all_records) {
  return BorrowedRuntime {
    *this
    } -> context().observers.add(std::move(observer), all_records ? std::nullopt : std::optional{Record::Type::change});
}

void MachineCore::forget(ObserverId observer) {
  if (runtime_.has_runtime()) runtime_->context().observers.remove(observer);
}

}  // namespace stance::detail

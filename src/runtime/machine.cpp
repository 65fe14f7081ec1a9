// A machine's value semantics, and what it does before it has been started.
#include <cmath>
#include <utility>

#include "runtime/lookup.hpp"
#include "runtime/solo_shortcuts.hpp"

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
    solo().copy(*other.runtime_);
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

MachineRuntime& MachineCore::solo() {
  if (runtime_ == nullptr) runtime_ = std::make_unique<MachineRuntime>();
  return *runtime_;
}

bool MachineCore::started() const { return runtime_ != nullptr && runtime_->started(); }
Status MachineCore::status() const { return runtime_ == nullptr ? Status::absent : runtime_->status(); }

void MachineCore::start(const OwnerAndChart& part, MachineOptions&& options) { solo().start(part, std::move(options)); }

void MachineCore::tick(void* owner) {
  if (runtime_ != nullptr) runtime_->tick(owner);
}

void MachineCore::update(void* owner, double dt) {
  require(dt >= 0 && std::isfinite(dt), "dt must be finite, and 0 or more");
  if (runtime_ != nullptr) runtime_->update(owner, dt);
}

bool MachineCore::send(void* owner, const Event& event) { return runtime_ != nullptr && runtime_->send(owner, event); }

bool MachineCore::send(void* owner, std::span<const Event> events, const SendOptions& options) {
  return runtime_ != nullptr && runtime_->send(owner, events, options);
}

void MachineCore::cancel(const EventSet& events) {
  if (runtime_ != nullptr) runtime_->cancel_any(set_key({events.begin(), events.end()}));
}

bool MachineCore::go(void* owner, const Name& state, std::optional<History> history) {
  if (!started()) {
    solo().pick_entry(state);
    return true;
  }
  const StateIndex target = find_state(*runtime_->agent(owner).program, state, 0, *runtime_);
  if (target == missing || status() != Status::running) return false;
  runtime_->request(owner, {history ? way_to_resume(*history) : Way::go, target});
  return true;
}

bool MachineCore::back(void* owner) {
  // Inside a hook the trail may be about to grow, so the request is judged when its turn comes.
  if (status() != Status::running || (!runtime_->busy() && previous().empty())) return false;
  runtime_->request(owner, {Way::back});
  return true;
}

bool MachineCore::in(const Name& state) const {
  return started() && is_in(runtime_->agent(nullptr), state, 0, *runtime_);
}

std::string_view MachineCore::current() const {
  return started() ? current_path(runtime_->agent(nullptr), 0) : std::string_view{};
}

std::string_view MachineCore::previous() const {
  return started() ? previous_path(runtime_->agent(nullptr), 0) : std::string_view{};
}

std::vector<std::string_view> MachineCore::states() const {
  return started() ? innermost_paths(runtime_->agent(nullptr)) : std::vector<std::string_view>{};
}

std::optional<Value> MachineCore::get(void* owner, const Name& variable, OptionAs option_as) const {
  return started() ? read_named(runtime_->agent(owner), variable, option_as) : std::nullopt;
}

bool MachineCore::set(void* owner, const Name& variable, const Value& value) {
  require(started(), "a Machine has no variables to set before it is started");
  return write_named(runtime_->agent(owner), variable, value, *runtime_);
}

ObserverId MachineCore::observe(Observer observer, bool whole_trace) {
  return solo().observers().add(std::move(observer), whole_trace);
}

void MachineCore::forget(ObserverId observer) {
  if (runtime_ != nullptr) runtime_->observers().remove(observer);
}

}  // namespace stance::detail

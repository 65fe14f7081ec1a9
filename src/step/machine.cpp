// A machine's value semantics, and what it does before it has been started.
#include <cmath>
#include <utility>

#include "step/lookup.hpp"
#include "step/solo_shortcuts.hpp"

namespace stance::detail {

MachineCore::MachineCore() noexcept = default;
MachineCore::MachineCore(const MachineCore& other) { *this = other; }
MachineCore::MachineCore(MachineCore&& other) noexcept { *this = std::move(other); }
MachineCore::~MachineCore() { require_idle(); }

MachineCore& MachineCore::operator=(const MachineCore& other) {
  require_idle();
  other.require_idle();
  if (this == &other) return *this;
  if (other.solo_ != nullptr) {
    solo().copy(*other.solo_);
  } else if (solo_ != nullptr) {
    solo_->copy(Solo{});
  }
  return *this;
}

MachineCore& MachineCore::operator=(MachineCore&& other) noexcept {
  require_idle();
  other.require_idle();
  solo_ = std::move(other.solo_);
  return *this;
}

void MachineCore::require_idle() const {
  require(solo_ == nullptr || !solo_->busy(),
          "a Machine cannot be copied, moved, saved, reloaded or destroyed from inside its own hook");
}

Solo& MachineCore::solo() {
  if (solo_ == nullptr) solo_ = std::make_unique<Solo>();
  return *solo_;
}

bool MachineCore::started() const { return solo_ != nullptr && solo_->started(); }
Status MachineCore::status() const { return solo_ == nullptr ? Status::absent : solo_->status(); }

void MachineCore::start(const Part& part, MachineOptions&& options) { solo().start(part, std::move(options)); }

void MachineCore::tick(void* owner) {
  if (solo_ != nullptr) solo_->tick(owner);
}

void MachineCore::update(void* owner, double dt) {
  require(dt >= 0 && std::isfinite(dt), "dt must be finite, and 0 or more");
  if (solo_ != nullptr) solo_->update(owner, dt);
}

bool MachineCore::send(void* owner, const Event& event) { return solo_ != nullptr && solo_->send(owner, event); }

bool MachineCore::send(void* owner, std::span<const Event> events, const SendOptions& options) {
  return solo_ != nullptr && solo_->send(owner, events, options);
}

void MachineCore::cancel(const EventSet& events) {
  if (solo_ != nullptr) solo_->cancel_any(set_key({events.begin(), events.end()}));
}

bool MachineCore::go(void* owner, const Name& state, std::optional<History> history) {
  if (!started()) {
    solo().pick_entry(state);
    return true;
  }
  const StateIndex target = find_state(*solo_->agent(owner).program, state, 0, *solo_);
  if (target == missing || status() != Status::running) return false;
  solo_->request(owner, {history ? way_to_resume(*history) : Way::go, target});
  return true;
}

bool MachineCore::back(void* owner) {
  // Inside a hook the trail may be about to grow, so the request is judged when its turn comes.
  if (status() != Status::running || (!solo_->busy() && previous().empty())) return false;
  solo_->request(owner, {Way::back});
  return true;
}

bool MachineCore::in(const Name& state) const { return started() && is_in(solo_->agent(nullptr), state, 0, *solo_); }

std::string_view MachineCore::current() const {
  return started() ? current_path(solo_->agent(nullptr), 0) : std::string_view{};
}

std::string_view MachineCore::previous() const {
  return started() ? previous_path(solo_->agent(nullptr), 0) : std::string_view{};
}

std::vector<std::string_view> MachineCore::states() const {
  return started() ? innermost_paths(solo_->agent(nullptr)) : std::vector<std::string_view>{};
}

std::optional<Value> MachineCore::get(void* owner, const Name& variable, OptionAs option_as) const {
  return started() ? read_named(solo_->agent(owner), variable, option_as) : std::nullopt;
}

bool MachineCore::set(void* owner, const Name& variable, const Value& value) {
  require(started(), "a Machine has no variables to set before it is started");
  return write_named(solo_->agent(owner), variable, value, *solo_);
}

ObserverId MachineCore::observe(Observer observer, bool whole_trace) {
  return solo().observers().add(std::move(observer), whole_trace);
}

void MachineCore::forget(ObserverId observer) {
  if (solo_ != nullptr) solo_->observers().remove(observer);
}

}  // namespace stance::detail

#include "capi/call.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

#include "capi/hosted_world.hpp"
#include "capi/last_diagnostics.hpp"
#include "import/tables/unicode.hpp"
#include "stance/detail/floats.hpp"

namespace stance::capi {
namespace {

// Makes a call the innermost one of its world, and keeps other threads out until the outermost one ends.
class WorldEntry {
 public:
  explicit WorldEntry(HostedWorld& world) : world_(world) {
    std::uintptr_t user = 0;
    is_outermost_ = world.thread.compare_exchange_strong(user, thread_number(), std::memory_order_acquire);
    is_entered_ = is_outermost_ || user == thread_number();
    if (is_entered_) outer_ = world.call;
  }
  WorldEntry(const WorldEntry&) = delete;
  WorldEntry& operator=(const WorldEntry&) = delete;
  ~WorldEntry() {
    if (is_entered_) world_.call = outer_;
    if (is_outermost_) world_.thread.store(0, std::memory_order_release);
  }

  explicit operator bool() const { return is_entered_; }

 private:
  HostedWorld& world_;
  Call* outer_ = nullptr;
  bool is_outermost_ = false;
  bool is_entered_ = false;
};

}  // namespace

Call& Call::note(const char* argument, const char* fault) {
  if (fault_ != nullptr) return *this;
  wrong_argument_ = argument;
  fault_ = fault;
  return *this;
}

Call& Call::optional_text(const char* text, const char* name) {
  return text == nullptr || detail::is_utf8(text) ? *this : note(name, " is not UTF-8");
}

Call& Call::seconds(double seconds, const char* name) {
  return detail::is_finite(seconds) && seconds >= 0 ? *this : note(name, " must be finite, and 0 or more");
}

// A struct from a later release is longer. It is accepted if it sets nothing that this release would ignore.
Call& Call::read_options(const void* given, void* copy, std::size_t size) {
  constexpr std::uint32_t largest = 1024;
  std::memset(copy, 0, size);
  if (given == nullptr) return *this;
  std::uint32_t given_size = 0;
  std::memcpy(&given_size, given, sizeof given_size);
  if (given_size < size || given_size > largest) return note("options", " must have its sizeof in its member 'size'");
  const auto* bytes = static_cast<const unsigned char*>(given);
  if (std::any_of(bytes + size, bytes + given_size, [](unsigned char byte) { return byte != 0; }))
    return note("options", " sets a member that only a later release of Stance has");
  std::memcpy(copy, given, size);
  return *this;
}

bool Call::fail(stance_result code, const std::string& message) {
  code_ = code;
  diagnostics_.push_back(detail::diagnose(Severity::error, {}, {}, function_ + (": " + message)));
  return false;
}

void Call::fail_for_handle(const void* handle, const char* name) {
  fail(STANCE_ERROR_HANDLE,
       detail::quoted(name) + (handle == nullptr ? " is null" : " has been destroyed, or is not such a handle"));
}

void Call::require_accepted(bool is_accepted, const std::function<std::string()>& why) {
  if (is_accepted) return;
  if (has_error()) {
    code_ = STANCE_ERROR_ARGUMENT;
  } else {
    fail(STANCE_ERROR_ARGUMENT, why ? why() : "the world has refused this");
  }
}

// The engine lists only the first reports of a tick, but each call from a callback makes it count anew.
void Call::report(const Diagnostic& diagnostic) {
  constexpr std::size_t most = 100;
  if (diagnostics_.size() < most || (diagnostic.severity == Severity::error && !has_error()))
    diagnostics_.push_back(diagnostic);
}

void Call::warn(const std::string& message) { report(detail::diagnose(Severity::warning, {}, {}, message)); }

void Call::note_failed_callback(const std::string& message) {
  if (!std::exchange(has_failed_callback_, true))
    diagnostics_.push_back(detail::diagnose(Severity::error, {}, {}, message));
}

bool Call::has_error() const {
  return std::any_of(diagnostics_.begin(), diagnostics_.end(),
                     [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

stance_result Call::run_checked(const std::function<void(Call&)>& work) {
  const auto run_and_finish = [&] {
    if (fault_ != nullptr) {
      fail(STANCE_ERROR_ARGUMENT, detail::quoted(wrong_argument_) + fault_);
    } else {
      work(*this);
    }
    if (code_ == STANCE_OK && has_error()) code_ = has_failed_callback_ ? STANCE_ERROR_CALLBACK : STANCE_ERROR_RUN;
    set_last_diagnostics(std::move(diagnostics_));
    return code_;
  };
#ifdef __cpp_exceptions
  try {
    return run_and_finish();
  } catch (const std::bad_alloc&) {
    return note_lack_of_memory();
  } catch (const std::length_error&) {
    return note_lack_of_memory();
  }
#else
  return run_and_finish();
#endif
}

bool Call::may_enter(const HostedWorld& world, Access access) {
  if (world.call == nullptr && world.unfinished_calls > 0 && access != Access::destroy)
    return fail(STANCE_ERROR_MEMORY, "memory ran out in an earlier call, so this world can only be destroyed");
  if (access == Access::read || world.call == nullptr) return true;
  if (world.is_in_formula) return fail(STANCE_ERROR_NOT_ALLOWED, "a formula may only read its world");
  return access == Access::change || fail(STANCE_ERROR_NOT_ALLOWED, "this cannot be done from inside a callback");
}

stance_result Call::run_on(stance_world handle, Access access, const std::function<void(Call&, HostedWorld&)>& work) {
  return run([&](Call& /*this*/) {
    const std::shared_ptr<HostedWorld> world = find<HostedWorld>(handle, "world");
    if (world == nullptr) return;
    const WorldEntry entry{*world};
    if (!entry) return static_cast<void>(fail(STANCE_ERROR_NOT_ALLOWED, "another thread is using this world"));
    if (!may_enter(*world, access)) return;
    ++world->unfinished_calls;
    world->call = this;
    world->runtime.restart_report_count();
    if (access == Access::exclusive) world->written_columns.repair(*world);
    work(*this, *world);
    --world->unfinished_calls;
    if (access == Access::read && code_ == STANCE_OK && has_error()) code_ = STANCE_ERROR_ARGUMENT;
  });
}

}  // namespace stance::capi

// One call of the C API: it checks the arguments, runs the work, and keeps the diagnostics for the caller.
#pragma once

#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include "capi/handles.hpp"
#include "stance/result.hpp"
#include "stance/stance.h"

namespace stance::capi {

struct HostedWorld;

/// What a function does with its world, which decides from where it may be called.
enum class Access {
  read,       // from anywhere
  change,     // not from a formula
  exclusive,  // from no callback
  destroy,    // the same, and even after memory has run out
};

class Call {
 public:
  explicit Call(const char* function) : function_(function) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() = default;

  // These check an argument. After the first fault, the work is not run.
  Call& present(bool is_present, const char* name) { return is_present ? *this : note(name, " is null"); }
  Call& text(const char* text, const char* name) { return present(text != nullptr, name).optional_text(text, name); }
  Call& optional_text(const char* text, const char* name);
  Call& seconds(double seconds, const char* name);

  template <class T>
  Call& output(T* output, const char* name) {
    return optional_output(output).present(output != nullptr, name);
  }
  template <class T>
  Call& optional_output(T* output) {
    if (output != nullptr) *output = T{};
    return *this;
  }
  /// Copies an options struct, which may be null.
  template <class Options>
  Call& options(const Options* given, Options& copy) {
    return read_options(given, &copy, sizeof copy);
  }

  /// Runs `work(Call&)`.
  template <class Work>
  stance_result run(const Work& work) {
    return run_checked(std::cref(work));
  }
  /// Runs `work(Call&, HostedWorld&)`, if the world exists and allows this access now.
  template <class Work>
  stance_result on(stance_world world, Access access, const Work& work) {
    return run_on(world, access, std::cref(work));
  }

  /// Returns null, after an error, unless the handle stands for such an object.
  template <class Object>
  std::shared_ptr<Object> find(const void* handle, const char* name) {
    std::shared_ptr<Object> object = Registry<Object>::instance().find(number_of(handle));
    if (object == nullptr) fail_for_handle(handle, name);
    return object;
  }
  template <class Object>
  void destroy(const void* handle, const char* name) {
    if (Registry<Object>::instance().take(number_of(handle)) == nullptr) fail_for_handle(handle, name);
  }

  /// Always returns false.
  bool fail(stance_result code, const std::string& message);
  /// For a request that the engine may refuse. `why` is listed only if the engine has given no reason.
  void require_accepted(bool is_accepted, const std::function<std::string()>& why = {});
  /// Keeps the diagnostics of a result. If it has failed, the data was refused.
  template <class T>
  bool accept(const Result<T>& result) {
    diagnostics_.insert(diagnostics_.end(), result.diagnostics().begin(), result.diagnostics().end());
    if (!result) code_ = STANCE_ERROR_DATA;
    return static_cast<bool>(result);
  }
  /// Keeps what the engine reports while it runs.
  void report(const Diagnostic& diagnostic);
  void warn(const std::string& message);
  void note_failed_callback(const std::string& message);

 private:
  Call& note(const char* argument, const char* fault);
  Call& read_options(const void* given, void* copy, std::size_t size);
  void fail_for_handle(const void* handle, const char* name);
  bool has_error() const;
  bool may_enter(const HostedWorld& world, Access access);
  stance_result run_checked(const std::function<void(Call&)>& work);
  stance_result run_on(stance_world handle, Access access, const std::function<void(Call&, HostedWorld&)>& work);

  const char* function_;
  const char* wrong_argument_ = nullptr;
  const char* fault_ = nullptr;
  stance_result code_ = STANCE_OK;
  bool has_failed_callback_ = false;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace stance::capi

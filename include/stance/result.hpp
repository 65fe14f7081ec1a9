// How Stance reports trouble: bad data comes back as a Result, and a programmer's misuse reaches an assert.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace stance {

/// Told of a misuse of the API. If it returns, the program aborts.
using AssertHandler = void (*)(const char* message);

/// Replaces the handler for the whole process and returns the old one. Null restores the default, which prints.
/// It is safe on any thread.
AssertHandler set_assert_handler(AssertHandler handler);

enum class Severity { warning, error };

/// One error or warning, and where it is.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string file;        ///< Empty when no file is to blame.
  std::string cell;        ///< A cell such as "C7", a line number, or empty for the whole file.
  std::string message;     ///< What is wrong and, where possible, what to do.
  std::string text;        ///< The cell's text.
  std::size_t offset = 0;  ///< Where in `text` the fault starts, in bytes.
  std::size_t length = 0;  ///< How many bytes of `text` are at fault.
};

/// `file:cell: error: message`, then the cell's text with the place marked. Every line ends in a line break.
std::string to_string(const Diagnostic& diagnostic);
std::string to_string(const std::vector<Diagnostic>& diagnostics);

namespace detail {

[[noreturn]] void fail(const char* message);
[[noreturn]] void fail(const std::vector<Diagnostic>& diagnostics);

inline void require(bool holds, const char* message) {
  if (!holds) fail(message);
}

}  // namespace detail

template <class T = void>
class Result;

/// Success, perhaps with warnings, or every error that was found.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  explicit Result(std::vector<Diagnostic> diagnostics) : diagnostics_(std::move(diagnostics)) {}

  /// True if no diagnostic is an error.
  explicit operator bool() const;

  /// Asserts, showing the errors, if there are any.
  void value() const {
    if (!*this) detail::fail(diagnostics_);
  }

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

/// A value, perhaps with warnings, or every error that was found.
template <class T>
class [[nodiscard]] Result {
 public:
  explicit Result(T value, std::vector<Diagnostic> warnings = {})
      : value_(std::move(value)), diagnostics_(std::move(warnings)) {}
  explicit Result(std::vector<Diagnostic> errors) : diagnostics_(std::move(errors)) {}

  explicit operator bool() const { return value_.has_value(); }

  /// Asserts, showing the errors, if there is no value.
  const T& value() const& {
    if (!value_) detail::fail(diagnostics_);
    return *value_;
  }
  T& value() & {
    if (!value_) detail::fail(diagnostics_);
    return *value_;
  }
  T value() && {
    if (!value_) detail::fail(diagnostics_);
    return std::move(*value_);
  }
  /// As `value`.
  const T& operator*() const& { return value(); }
  T& operator*() & { return value(); }
  T operator*() && { return std::move(*this).value(); }
  const T* operator->() const { return &value(); }
  T* operator->() { return &value(); }

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::optional<T> value_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace stance

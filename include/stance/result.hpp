// How Stance reports errors. Bad data is returned in a Result, and a programmer's misuse of the API asserts.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace stance {

/// A function that is called when the API is misused. If it returns, the program aborts.
using AssertHandler = void (*)(const char* message);

/// Replaces the handler for the whole process, and returns the old one. Null restores the default handler, which prints
/// the message. It is safe to call this from any thread.
AssertHandler set_assert_handler(AssertHandler handler);

enum class Severity { warning, error };

/// One error or warning, and where it is.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string file;        ///< The file, or empty if the problem is not in a file.
  std::string cell;        ///< A cell such as "C7", a line number, or empty for the whole file.
  std::string message;     ///< What is wrong and, where possible, what to do.
  std::string text;        ///< The cell's text.
  std::size_t offset = 0;  ///< Where in `text` the wrong part starts, in bytes.
  std::size_t length = 0;  ///< The length of the wrong part, in bytes.
};

/// Formats a diagnostic as `file:cell: error: message`, followed by the cell's text with the wrong part marked. Every
/// line ends in a line break.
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

/// The result of an operation that has no value. It holds any warnings and, after a failure, every error.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  explicit Result(std::vector<Diagnostic> diagnostics) : diagnostics_(std::move(diagnostics)) {}

  /// Returns true if none of the diagnostics is an error.
  explicit operator bool() const;

  /// If there are errors, this asserts and shows them.
  void value() const {
    if (!*this) detail::fail(diagnostics_);
  }

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

/// Either a value with any warnings, or every error that was found.
template <class T>
class [[nodiscard]] Result {
 public:
  explicit Result(T value, std::vector<Diagnostic> warnings = {})
      : value_(std::move(value)), diagnostics_(std::move(warnings)) {}
  explicit Result(std::vector<Diagnostic> errors) : diagnostics_(std::move(errors)) {}

  explicit operator bool() const { return value_.has_value(); }

  /// Returns the value. If there is none, this asserts and shows the errors.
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
  /// These operators do the same as `value`.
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

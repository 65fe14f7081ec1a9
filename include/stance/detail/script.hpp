// What a Builder is told, with the owner's type erased.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "stance/detail/native.hpp"
#include "stance/draft.hpp"
#include "stance/event.hpp"

namespace stance::detail {

struct Program;

/// Where in the game's source something was written. std::source_location is missing from some current compilers.
struct Line {
#if defined(__GNUC__) || defined(__clang__) || defined(_MSC_VER)
  static constexpr Line here(const char* file = __builtin_FILE(), unsigned number = __builtin_LINE()) {
    return {file, number};
  }
#else
  static constexpr Line here() { return {}; }
#endif

  const char* file = "";
  unsigned number = 0;
};

template <class T>
concept Textual = std::is_convertible_v<const T&, std::string_view>;

/// A cell written in C++: text, a number, an enum, or events.
class Text {
 public:
  Text();
  Text(const char* text, Line line = Line::here());
  Text(std::string_view text, Line line = Line::here());
  Text(const std::string& text, Line line = Line::here());
  Text(double number, Line line = Line::here());
  Text(const Name& name, Line line = Line::here());
  Text(const EventSet& events, Line line = Line::here());
  Text(std::initializer_list<Event> events, Line line = Line::here());
  template <Numbered Number>
  Text(Number number, Line line = Line::here()) : Text(Name{number}, line) {}
  template <class Bool, class = std::enable_if_t<std::is_same_v<Bool, bool>>>
  Text(Bool truth, Line line = Line::here()) : Text(truth ? "true" : "false", line) {}

  Text(const Text& other);
  Text& operator=(const Text& other);
  ~Text();

  const std::string& text() const { return text_; }
  const Line& line() const { return line_; }

 private:
  std::string text_;
  Line line_;
};

/// A cell that holds text or a C++ callable.
struct Logic {
  Text text{};
  Native native{};
};

struct StateHooks {
  Native enter{};
  Native update{};
  Native exit{};
  Native on_message{};
  std::size_t locals_size = 0;
};

/// The type of a bound variable or of a call's parameter. An enum also fits a list of options.
struct NativeType {
  Type type = Type::unknown;
  bool is_enum = false;
};

/// The part of a Builder that is not a template.
class Script {
 public:
  Script(const Text& name, bool has_owner);
  Script(const Draft& draft, const Text& name, bool has_owner);
  Script(const Script& other);
  Script& operator=(const Script& other);
  ~Script();

  void state(const Text& path, std::string_view kind, const StateHooks& hooks);
  void rule(const Text& state, const Text& on, const Logic& when, const Logic& action, const Text& to,
            const Text& condition);
  void variable(const Text& name, const Text& type, const Text& start);
  void constant(const Text& name, const Text& value);
  void event(const Text& name, Type type);
  void condition(const Text& name, const EventSet& events);
  void cast(const Text& name, bool is_group);
  void bind(const Text& name, NativeType type, const Native& load, const Native& store);
  void call(const Text& name, std::initializer_list<NativeType> parameters, const Native& function);

  /// Null if `diagnostics` gains an error.
  std::shared_ptr<const Program> build(std::vector<Diagnostic>& diagnostics) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace stance::detail

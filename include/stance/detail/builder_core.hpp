// The part of a Builder that does not depend on the owner's type.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "stance/codec.hpp"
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

/// A cell written in C++: text, a number, an enum, events, or a function. Its functions are out of line and noexcept,
/// for the reason given at ErasedObject.
class Text {
 public:
  struct Content;

  Text() noexcept = default;
  Text(const char* text, Line line = Line::here()) noexcept;
  Text(std::string_view text, Line line = Line::here()) noexcept;
  Text(const std::string& text, Line line = Line::here()) noexcept;
  Text(double number, Line line = Line::here()) noexcept;
  Text(const Name& name, Line line = Line::here()) noexcept;
  Text(const EventSet& events, Line line = Line::here()) noexcept;
  Text(std::initializer_list<Event> events, Line line = Line::here()) noexcept;
  template <Numbered Number>
  Text(Number number, Line line = Line::here()) noexcept : Text(Name{number}, line) {}
  template <class T, class = std::enable_if_t<std::is_same_v<T, bool>>>
  Text(T truth, Line line = Line::here()) noexcept : Text(truth ? "true" : "false", line) {}
  Text(ErasedObject function, Native::Run run, Line line) noexcept;

  Text(const Text& other) noexcept;
  Text& operator=(const Text& other) noexcept;
  ~Text();

  Content content() const;

 private:
  const Content* content_ = nullptr;
};

struct StateClass {
  ErasedObject state{};
  TypeId type{};
  Native::Run enter = nullptr;
  Native::Run update = nullptr;
  Native::Run exit = nullptr;
  Native::Run on_message = nullptr;
  Describe locals = nullptr;
};

/// The type of a bound variable or of a call's parameter. An enum also fits a list of options.
struct NativeType {
  Type type = Type::unknown;
  bool is_enum = false;
};

/// Turns the address of an owner into the address of one of its base classes.
using Upcast = void* (*)(void* owner);

/// The part of a Builder that is not a template.
class BuilderCore {
 public:
  BuilderCore(const Text& name, TypeId owner_type);
  BuilderCore(const Draft& draft, const Text& name, TypeId owner_type);
  BuilderCore(const BuilderCore& other);
  BuilderCore& operator=(const BuilderCore& other);
  ~BuilderCore();

  void named(const Text& name) noexcept;
  void state(const Text& path, const char* kind) noexcept;
  void state(const Text& path, const StateClass& hooks) noexcept;
  void state(const Text& path, const Text& enter, const Text& update, const Text& exit,
             const Text& on_message) noexcept;
  void rule(const Text& state, const Text& on, const Text& when, const Text& action, const Text& to,
            const Text& condition) noexcept;
  void variable(const Text& name, const Text& type, const Text& start) noexcept;
  void constant(const Text& name, const Text& value) noexcept;
  void event(const Text& name, Type type) noexcept;
  void event(const Text& name, const StructLayout& layout) noexcept;
  void condition(const Text& name, const EventSet& events) noexcept;
  void agent_or_group(const Text& name, bool is_group) noexcept;
  void bind(const Text& name, NativeType type, ErasedObject accessor, Native::Run load, Native::Run store,
            std::ptrdiff_t offset) noexcept;
  void call(const Text& name, std::initializer_list<NativeType> parameters, ErasedObject function,
            Native::Run run) noexcept;

  void function(const Text& name, std::initializer_list<NativeType> parameters, NativeType result,
                ErasedObject function, Native::Run run) noexcept;

  /// `upcast` is null if the other chart has the same owner, or none.
  void use(const Text& state, const Text& chart, const Text& with) noexcept;
  void use(const Text& state, const BuilderCore& other, const Text& with, Upcast upcast) noexcept;
  void use(const Text& state, const Program& other, const Text& with, Upcast upcast) noexcept;

  /// Returns null if it adds an error to `diagnostics`.
  std::shared_ptr<const Program> build(std::vector<Diagnostic>& diagnostics) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace stance::detail

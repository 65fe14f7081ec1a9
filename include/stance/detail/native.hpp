// How the engine calls the game's C++, whatever its types.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "stance/record.hpp"

namespace stance::detail {

class ExecutionContext;
struct Request;

/// Everything that one call into the game may need.
struct Frame {
  ExecutionContext* context = nullptr;
  void* owner = nullptr;
  void* locals = nullptr;
  Request* decision = nullptr;  // where an `update` or `on_message` hook leaves its choice
  std::uint32_t state = 0;
  std::uint32_t part = 0;  // the use of a chart that the hook belongs to
  float dt = 0;
  std::span<const Value> args{};
  std::uint32_t word = 0;  // the value to store in a bound variable or, in a call from an agent with no owner, its id
  mutable bool is_cut = false;  // The call sets it if an integer did not fit the type that it was converted to.
};

/// A function of the game's, and the object that it works on. It returns a bool or a variable's word.
struct Native {
  using Run = std::uint32_t (*)(const void* object, const Frame& frame);

  std::shared_ptr<const void> object{};
  Run run = nullptr;

  explicit operator bool() const { return run != nullptr; }
  std::uint32_t operator()(const Frame& frame) const { return run(object.get(), frame); }
};

/// An object that the Builder has made with `new`, and that a Native will own. It has no destructor on purpose. A
/// compiler would inline one into each call of a long Builder chain, and that would take most of the compile time.
struct ErasedObject {
  const void* object = nullptr;
  void (*destroy)(const void*) = nullptr;
};

template <class T>
void destroy(const void* object) {
  delete static_cast<const T*>(object);
}

template <class T>
ErasedObject erase_type(const T* object) {
  return {object, &destroy<T>};
}

}  // namespace stance::detail

// How the engine calls the game's C++, whatever its types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "stance/record.hpp"

namespace stance::detail {

class DirectRun;
class ExecutionContext;

/// One place of a hash table from the key of a name to a number.
struct KeyEntry {
  static constexpr std::uint32_t unused = ~std::uint32_t{0};

  std::uint64_t key = 0;
  std::uint32_t number = unused;
};

/// The places of such a table.
struct KeyPlaces {
  const KeyEntry* entries = nullptr;
  std::uint64_t shift = 0;

  /// Most keys are in the first place that they try.
  std::size_t first_place(std::uint64_t key) const {
    return static_cast<std::size_t>(key * 0x9E3779B97F4A7C15 >> shift);
  }
};

/// The change of state that an `update` or `on_message` hook has chosen. No other hook can choose.
struct Decision {
  enum class Kind : std::uint32_t { open, closed, go, resume_shallow, resume_deep, back };

  Kind kind = Kind::closed;
  std::uint32_t state = 0;
};

/// Everything that one call into the game may need.
struct Frame {
  DirectRun* direct = nullptr;  // in place of the context, if a Machine calls without the interpreter
  void* locals = nullptr;
  std::uint32_t state = 0;
  float dt = 0;
  KeyPlaces states{};  // while the decision is open
  mutable Decision decision{};
  ExecutionContext* context = nullptr;
  const Value* args = nullptr;
  std::uint32_t word = 0;  // the value to store in a bound variable or, in a call from an agent with no owner, its id
  std::uint32_t part = 0;  // the use of a chart that the hook belongs to
  mutable bool is_cut = false;  // The call sets it if an integer did not fit the type that it was converted to.

  /// The usual case of Context::go. If it returns false, it has done nothing.
  bool try_to_go(std::uint64_t key) const {
    if (decision.kind != Decision::Kind::open) return false;
    const KeyEntry& entry = states.entries[states.first_place(key)];
    if (entry.key != key || entry.number == KeyEntry::unused) return false;
    decision = {Decision::Kind::go, entry.number};
    return true;
  }
};

/// A function of the game's, and the object that it works on. It returns a bool or a variable's word.
struct Native {
  using Run = std::uint32_t (*)(const void* object, const Frame& frame, void* owner);

  std::shared_ptr<const void> object{};
  Run run = nullptr;

  explicit operator bool() const { return run != nullptr; }
  std::uint32_t operator()(const Frame& frame, void* owner) const { return run(object.get(), frame, owner); }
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

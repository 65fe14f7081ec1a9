// What the C++ from `stance compile` and the engine know of each other. Games do not include it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "stance/detail/words.hpp"

// A block kernel uses AVX2 where the compiler can choose that for one function. The engine checks the processor.
// MinGW cannot align the stack for it.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define STANCE_BLOCK_KERNEL __attribute__((flatten, target("avx2")))
#define STANCE_KERNELS_NEED_AVX2 true
#elif defined(__GNUC__)
#define STANCE_BLOCK_KERNEL __attribute__((flatten))
#define STANCE_KERNELS_NEED_AVX2 false
#else
#define STANCE_BLOCK_KERNEL
#define STANCE_KERNELS_NEED_AVX2 false
#endif

// The rows of the loop that follows do not depend on one another.
#if defined(__clang__)
#define STANCE_INDEPENDENT_ROWS _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define STANCE_INDEPENDENT_ROWS _Pragma("GCC ivdep")
#else
#define STANCE_INDEPENDENT_ROWS
#endif

namespace stance::detail {

// Crowds. A kernel works out a whole tick for an agent, and then either stores all of it or changes nothing.

/// The columns of some agents, and what is the same for all of them.
struct CrowdRows {
  Word* words;
  Wide* wides;
  std::size_t stride;  // from one column to the next
  const Word* constants;
  const Word* uniforms;
  TickTime time;
};

/// What a kernel has done for a row.
struct RowResult {
  static constexpr Word ticked = 0;
  static constexpr Word moved = 1;
  static constexpr Word left = 2;  // Nothing has changed, and another way must run the whole tick.
};

// In a block kernel, a *mask* has either all of its bits set for a row, or none.

constexpr Word mask_if(Word test) { return 0 - test; }
constexpr Word masked(Word mask, Word yes, Word no) { return (yes & mask) | (no & ~mask); }
constexpr Wide masked_wide(Word mask, Wide yes, Wide no) { return no ^ ((yes ^ no) & static_cast<Wide>(as_int(mask))); }

/// A jump. Unless the test is 1, a row that is `on` goes to wait at the target.
constexpr void branch(Word& on, Word& target, Word test) {
  const Word stays = test != 0 ? ~Word{0} : 0;
  target |= on & ~stays;
  on &= stays;
}

/// Ticks `count` rows from `first` on. It writes `padded` results, a multiple of 16, and returns the bits that any has.
using BlockKernel = Word (*)(const CrowdRows& rows, Word first, Word count, Word padded, Word* results);
using RowKernel = Word (*)(const CrowdRows& rows, std::size_t row);

/// Both are for agents in one innermost state. They may be null.
struct LeafKernels {
  BlockKernel without_moves;
  RowKernel row;
};

struct CompiledCrowd {
  std::uint64_t fingerprint;
  BlockKernel any_state;      // null unless the chart is small
  const LeafKernels* leaves;  // by state
  bool needs_avx2;            // for its block kernels
};

// Machines.

/// Where a routine finds a value.
struct Location {
  enum class Base : std::uint32_t { literal, constant, temporary, word, wide, member, uniform };

  Base base = Base::literal;
  std::uint32_t offset = 0;  // in bytes

  constexpr bool is_parameter() const { return base != Base::literal && base != Base::temporary; }
  friend constexpr bool operator==(Location, Location) = default;
};

/// Where a routine leaves a machine's tick to the interpreter.
enum class Rest : std::uint32_t { first_settling, last_settling, nothing, next_step, next_state };

/// One tick of one machine.
struct RoutineCall {
  std::array<Byte*, static_cast<std::size_t>(Location::Base::uniform)> bases;
  TickTime time;
  /// Runs a step that needs the interpreter or the game. Only this function returns `next_step` or `next_state`.
  Rest (*perform)(RoutineCall& call, std::uint32_t step);

  Byte*& base(Location::Base which) { return bases[static_cast<std::size_t>(which)]; }
  Byte* address(Location location) const { return bases[static_cast<std::size_t>(location.base)] + location.offset; }
};

template <class T>
T load(const Byte* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

template <class T>
void store(Byte* address, T value) {
  std::memcpy(address, &value, sizeof value);
}

/// The game may have bound any variable to its owner, so the code is told where each value is.
using MachineKernel = Rest (*)(RoutineCall& call, const Location* parameters);

struct CompiledRoutine {
  std::uint64_t fingerprint;
  MachineKernel run;
};

/// All that one generated file holds.
struct CompiledWorld {
  const CompiledCrowd* crowds;
  std::size_t crowd_count;
  const CompiledRoutine* routines;
  std::size_t routine_count;
  const CompiledWorld* next;
};

/// Lets every chart that is built or loaded afterwards find this code. The object must live as long as they do.
bool add_compiled_world(CompiledWorld& world);

}  // namespace stance::detail

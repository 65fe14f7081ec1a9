// Sets the processor's floating-point mode, which a game may have changed, so that results are the same everywhere.
#pragma once

#include <cstdint>

#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace stance::detail {

/// While an ExactFloats exists, its thread keeps denormals, rounds to nearest, and traps on no floating-point
/// exception. Linking with -ffast-math makes a whole process flush denormals to zero, and some games turn traps on to
/// find bugs. The engine divides by zero on purpose, where it computes a result and then does not use it.
class ExactFloats {
 public:
  ExactFloats() : before_(mode()) {
    if ((before_ & controls) != exact) set_mode((before_ & ~controls) | exact);
  }
  ExactFloats(const ExactFloats&) = delete;
  ExactFloats& operator=(const ExactFloats&) = delete;
  ~ExactFloats() {
    if ((before_ & controls) != exact) set_mode(before_);
  }

 private:
#if defined(__SSE__) || defined(_M_X64)
  static constexpr std::uint64_t controls = 0xFFC0;  // flush to zero, rounding, masks of exceptions, denormals are zero
  static constexpr std::uint64_t exact = 0x1F80;     // Only the masks are set.
  static std::uint64_t mode() { return _mm_getcsr(); }
  static void set_mode(std::uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#elif defined(__aarch64__) && defined(__GNUC__)
  static constexpr std::uint64_t controls = 0x1C09F00;  // flush to zero, rounding, traps
  static constexpr std::uint64_t exact = 0;
  static std::uint64_t mode() {
    std::uint64_t bits = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
  }
  static void set_mode(std::uint64_t bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits) : "memory"); }
#else
  static constexpr std::uint64_t controls = 0;
  static constexpr std::uint64_t exact = 0;
  static std::uint64_t mode() { return 0; }
  static void set_mode(std::uint64_t /*bits*/) {}
#endif

  std::uint64_t before_;
};

}  // namespace stance::detail

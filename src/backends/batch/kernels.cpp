#include "backends/batch/kernels.hpp"

#include <array>
#include <bit>
#include <type_traits>
#include <utility>

#include "base/inlining.hpp"
#include "base/memory.hpp"
#include "ir/arithmetic.hpp"
#include "runtime/clock.hpp"
#include "stance/detail/words.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define STANCE_HAS_SSE2
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>
#define STANCE_HAS_AVX2
#if !defined(_WIN32)  // MinGW cannot align the stack for it.
#define STANCE_HAS_AVX512
#endif
#endif

// Within a strip, an output is either apart from the inputs or the very same column.
#if defined(__clang__)
#define STANCE_EACH_ROW _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define STANCE_EACH_ROW _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#else
#define STANCE_EACH_ROW
#endif

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace stance::detail {
namespace {

using Words = std::array<Word, strip_rows>;

constexpr Words row_bits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

// The two steps that go between words and the bits of a mask. They are the ones that compilers do not vectorise well.
struct PlainStrips {
  // A bit for each of the words, whose bits are all 0 or all 1.
  static Mask::Strip pack(const Words& truths) {
#ifdef STANCE_HAS_SSE2
    const auto quarter = [&](std::size_t first) {
      return _mm_loadu_si128(reinterpret_cast<const __m128i*>(&truths[first]));
    };
    const __m128i bytes =
        _mm_packs_epi16(_mm_packs_epi32(quarter(0), quarter(4)), _mm_packs_epi32(quarter(8), quarter(12)));
    return static_cast<Mask::Strip>(_mm_movemask_epi8(bytes));
#elif defined(__wasm_simd128__)
    const auto half = [&](std::size_t first) {
      return wasm_i16x8_narrow_i32x4(wasm_v128_load(&truths[first]), wasm_v128_load(&truths[first + 4]));
    };
    return static_cast<Mask::Strip>(wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(half(0), half(8))));
#else
    Word bits = 0;
    for (std::size_t row = 0; row < strip_rows; ++row) bits |= truths[row] & row_bits[row];
    return static_cast<Mask::Strip>(bits);
#endif
  }

  template <class Value>
  static void store(Word* out, Word bits, Value value) {
    STANCE_EACH_ROW
    for (std::size_t row = 0; row < strip_rows; ++row) {
      const Word untouched = (bits & row_bits[row]) == 0 ? ~Word{0} : 0;
      out[row] = (out[row] & untouched) | (value(row) & ~untouched);
    }
  }
};

#ifdef STANCE_HAS_AVX2
struct Avx2Strips : PlainStrips {
  __attribute__((target("avx2"))) static Mask::Strip pack(const Words& truths) {
    const auto* const halves = reinterpret_cast<const float*>(truths.data());
    return static_cast<Mask::Strip>(_mm256_movemask_ps(_mm256_loadu_ps(halves)) |
                                    _mm256_movemask_ps(_mm256_loadu_ps(halves + 8)) << 8U);
  }
};
#endif

#ifdef STANCE_HAS_AVX512
#if defined(__clang__)
#define STANCE_AVX512 __attribute__((target("avx512f,avx512dq,avx512vl,avx512bw"), min_vector_width(512)))
#else
#define STANCE_AVX512 __attribute__((target("avx512f,avx512dq,avx512vl,avx512bw,prefer-vector-width=512")))
#endif

// A strip is exactly one register, and its bits are one mask register.
struct Avx512Strips {
  STANCE_AVX512 static Mask::Strip pack(const Words& truths) {
    return _mm512_movepi32_mask(_mm512_loadu_si512(truths.data()));
  }

  template <class Value>
  STANCE_AVX512 static void store(Word* out, Word bits, Value value) {
    alignas(64) Words values;
    STANCE_EACH_ROW
    for (std::size_t row = 0; row < strip_rows; ++row) values[row] = value(row);
    _mm512_mask_storeu_epi32(out, static_cast<__mmask16>(bits), _mm512_loadu_si512(values.data()));
  }
};
#endif

// Reads a source strip by strip, the same way whether it is a column or not.
class Reader {
 public:
  Reader(Source source, Words& spare)
      : words_(source.is_column ? source.words : spare.data()), step_(source.is_column ? strip_rows : 0) {
    if (!source.is_column) spare.fill(*source.words);
  }

  template <class T = Word>
  const T* next() {
    return reinterpret_cast<const T*>(std::exchange(words_, words_ + step_ * sizeof(T) / sizeof(Word)));
  }

 private:
  const Word* words_;
  std::size_t step_;
};

// Calls `use(strip, value)`, where `value(row)` works the operation out for a row of that strip.
template <class Function, class Use>
void for_each_strip(const BoundInstruction& operation, Function function, std::size_t rows, Use use) {
  alignas(64) std::array<Words, 3> spares;
  Reader as{operation.a, spares[0]};
  Reader bs{operation.b, spares[1]};
  Reader cs{operation.c, spares[2]};
  for (std::size_t strip = 0; strip < rows / strip_rows; ++strip) {
    use(strip, [function, a = as.next(), b = bs.next(), c = cs.next()](std::size_t row) {
      return function(a[row], b[row], c[row]);
    });
  }
}

template <class Strips>
void apply(const BoundInstruction& operation, const Mask* mask, std::size_t rows) {
  Word* const column = operation.out;
  with_arithmetic(operation.op, [&](auto function) {
    if (mask == nullptr) {
      return for_each_strip(operation, function, rows, [&](std::size_t strip, auto value) {
        STANCE_EACH_ROW
        for (std::size_t row = 0; row < strip_rows; ++row) column[strip * strip_rows + row] = value(row);
      });
    }
    for_each_strip(operation, function, rows, [&](std::size_t strip, auto value) {
      Strips::store(column + strip * strip_rows, mask->strips[strip], value);
    });
  });
}

template <class Out, class First, class Second, class Third, Out (*function)(const TickTime&, First, Second, Third)>
struct Mixed {
  using Result = Out;
  using A = First;
  using B = Second;
  using C = Third;

  Result operator()(const TickTime& time, A a, B b, C c) const { return function(time, a, b, c); }
};

template <class T>
T value_at(Source source, std::size_t row) {
  if constexpr (std::is_same_v<T, Wide>) return source.wides()[row];
  return static_cast<T>(source[row]);
}

// Calls `use` with a function that works out the operation from its time and three operands.
template <class Use>
void with_mixed(StepOp op, Use use) {
#define STANCE_USE_MIXED(name, Result, A, B, C, ...) \
  case StepOp::name: return use(Mixed<Result, A, B, C, op::name>{});
  switch (op) {
    STANCE_MIXED_OPERATIONS(STANCE_USE_MIXED)
    default: fail("this operation is not mixed");
  }
}

template <class Strips>
void apply_mixed(StepOp op, const BoundInstruction& operands, const TickTime& its_time, const Mask* mask,
                 std::size_t rows) {
  const TickTime time = its_time;
  with_mixed(op, [&]<class Operation>(Operation operation) {
    using Result = typename Operation::Result;
    alignas(64) std::array<Words, 3> spares;
    Reader as{operands.a, spares[0]};
    Reader bs{operands.b, spares[1]};
    Reader cs{operands.c, spares[2]};
    for (std::size_t strip = 0; strip < rows / strip_rows; ++strip) {
      const auto* const a = as.next<typename Operation::A>();
      const auto* const b = bs.next<typename Operation::B>();
      const Word bits = mask == nullptr ? 0xFFFF : mask->strips[strip];
      const auto* const c = cs.next<typename Operation::C>();
      Result* const out = reinterpret_cast<Result*>(operands.out) + strip * strip_rows;
      const auto value = [&](std::size_t row) { return operation(time, a[row], b[row], c[row]); };
      if constexpr (std::is_same_v<Result, Word>) {
        Strips::store(out, bits, value);
      } else if constexpr (std::is_same_v<Result, Wide>) {
        STANCE_EACH_ROW
        for (std::size_t row = 0; row < strip_rows; ++row)
          out[row] = blend_wide(word_of((bits & row_bits[row]) != 0), value(row), out[row]);
      }
    }
  });
}

template <class Strips, class Holds>
void keep(Mask::Strip& bits, Holds holds) {
  alignas(64) Words truths;
  STANCE_EACH_ROW
  for (std::size_t row = 0; row < strip_rows; ++row) truths[row] = 0 - (holds(row) & 1U);
  bits &= Strips::pack(truths);
}

template <class Strips>
void test(const BoundInstruction& operation, Mask& mask, std::size_t rows) {
  with_arithmetic(operation.op, [&](auto function) {
    for_each_strip(operation, function, rows,
                   [&](std::size_t strip, auto value) { keep<Strips>(mask.strips[strip], value); });
  });
}

// Vector units compare only signed numbers. Adding the sign bit to both sides turns the unsigned test into such a one.
template <class Strips>
void within(const Word* values, Range range, Mask& mask, std::size_t rows) {
  const Word offset = sign_bit - range.first;
  const std::int32_t end = as_int(sign_bit + range.count);
  for (std::size_t first = 0; first < rows; first += strip_rows) {
    keep<Strips>(mask.strips[first / strip_rows],
                 [&](std::size_t row) { return word_of(as_int(values[first + row] + offset) < end); });
  }
}

template <class Strips>
void timer_reached(const Wide* since, const Wide* mark, double now, Mask& mask, std::size_t rows) {
  for (std::size_t first = 0; first < rows; first += strip_rows) {
    keep<Strips>(mask.strips[first / strip_rows], [&](std::size_t row) {
      return word_of(
          reached(now - std::bit_cast<double>(since[first + row]), std::bit_cast<double>(mark[first + row])));
    });
  }
}

void elapsed(Word* out, const Wide* since, double now, double rate, std::size_t rows) {
  const Clock clock{.rate = rate};
  for (std::size_t row = 0; row < rows; ++row)
    out[row] = word_of(clock.seconds(now - std::bit_cast<double>(since[row])));
}

void chance(Word* out, Source odds, Wide* streams, const Mask& mask, std::size_t rows) {
  alignas(64) Words spare;
  Reader reader{odds, spare};
  for (std::size_t first = 0; first < rows; first += strip_rows) {
    const Word* strip_odds = reader.next();
    const Word bits = mask.strips[first / strip_rows];
    STANCE_EACH_ROW
    for (std::size_t row = 0; row < strip_rows; ++row) {
      Wide stream = streams[first + row];
      out[first + row] = word_of(chance_holds(as_real(strip_odds[row]), next_draw(stream)));
      streams[first + row] ^= (streams[first + row] ^ stream) & (0 - Wide{word_of((bits & row_bits[row]) != 0)});
    }
  }
}

template <template <auto> class Build, class Strips = PlainStrips>
constexpr Kernels kernels{Build<apply<Strips>>::run,  Build<apply_mixed<Strips>>::run,   Build<test<Strips>>::run,
                          Build<within<Strips>>::run, Build<timer_reached<Strips>>::run, Build<elapsed>::run,
                          Build<chance>::run};

template <auto kernel>
struct Portable;

template <class... Arguments, void (*kernel)(Arguments...)>
struct Portable<kernel> {
  STANCE_INLINE_ALL static void run(Arguments... arguments) { kernel(arguments...); }
};

#ifdef STANCE_HAS_AVX2
// Only these copies use AVX2, so no shared inline function can bring it to a processor that lacks it.
template <auto kernel>
struct Avx2;

template <class... Arguments, void (*kernel)(Arguments...)>
struct Avx2<kernel> {
  STANCE_INLINE_ALL __attribute__((target("avx2"))) static void run(Arguments... arguments) { kernel(arguments...); }
};
#endif

#ifdef STANCE_HAS_AVX512
template <auto kernel>
struct Avx512;

template <class... Arguments, void (*kernel)(Arguments...)>
struct Avx512<kernel> {
  STANCE_INLINE_ALL STANCE_AVX512 static void run(Arguments... arguments) { kernel(arguments...); }
};
#endif

}  // namespace

const Kernels& portable_kernels() { return kernels<Portable>; }

const Kernels& avx2_kernels() {
#ifdef STANCE_HAS_AVX2
  if (__builtin_cpu_supports("avx2")) return kernels<Avx2, Avx2Strips>;
#endif
  return kernels<Portable>;
}

const Kernels& best_kernels() {
#ifdef STANCE_HAS_AVX512
  // The first processors with AVX-512 lack VBMI2. They lower their clock for it, which would slow the rest of the game.
  if (__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
    return kernels<Avx512, Avx512Strips>;
#endif
  return avx2_kernels();
}

STANCE_INLINE_ALL void apply_to(const BoundInstruction& operation, std::span<const std::uint16_t> rows) {
  with_arithmetic(operation.op, [&](auto function) {
    for_each_index(rows, [function, bound = operation](std::size_t row) {
      bound.out[row] = function(bound.a[row], bound.b[row], bound.c[row]);
    });
  });
}

STANCE_INLINE_ALL void apply_mixed_to(StepOp op, const BoundInstruction& operands, const TickTime& its_time,
                                      std::span<const std::uint16_t> rows) {
  with_mixed(op, [&]<class Operation>(Operation operation) {
    for_each_index(rows, [operation, bound = operands, time = its_time](std::size_t row) {
      reinterpret_cast<typename Operation::Result*>(bound.out)[row] =
          operation(time, value_at<typename Operation::A>(bound.a, row), value_at<typename Operation::B>(bound.b, row),
                    value_at<typename Operation::C>(bound.c, row));
    });
  });
}

}  // namespace stance::detail

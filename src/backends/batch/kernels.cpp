#include "backends/batch/kernels.hpp"

#include <array>
#include <bit>
#include <utility>

#include "ir/arithmetic.hpp"
#include "runtime/clock.hpp"
#include "runtime/random.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define STANCE_HAS_SSE2
#endif

// Within a strip, an output is either apart from the inputs or the very same column.
#if defined(__clang__)
#define STANCE_EACH_ROW _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define STANCE_EACH_ROW _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#else
#define STANCE_EACH_ROW
#endif

namespace stance::detail {
namespace {

using Words = std::array<Word, strip_rows>;

constexpr Words row_bits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

// A bit for each of the words, whose bits are all 0 or all 1. This is the one step that compilers do not vectorise
// well.
Mask::Strip pack(const Words& truths) {
#ifdef STANCE_HAS_SSE2
  const auto quarter = [&](std::size_t first) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(&truths[first]));
  };
  const __m128i bytes =
      _mm_packs_epi16(_mm_packs_epi32(quarter(0), quarter(4)), _mm_packs_epi32(quarter(8), quarter(12)));
  return static_cast<Mask::Strip>(_mm_movemask_epi8(bytes));
#else
  Word bits = 0;
  for (std::size_t row = 0; row < strip_rows; ++row) bits |= truths[row] & row_bits[row];
  return static_cast<Mask::Strip>(bits);
#endif
}

// Reads a source strip by strip, the same way whether it is a column or not.
class Reader {
 public:
  Reader(Source source, Words& spare)
      : words_(source.is_column ? source.words : spare.data()), step_(source.is_column ? strip_rows : 0) {
    if (!source.is_column) spare.fill(*source.words);
  }

  const Word* next() { return std::exchange(words_, words_ + step_); }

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
      Word* const out = column + strip * strip_rows;
      const Word bits = mask->strips[strip];
      STANCE_EACH_ROW
      for (std::size_t row = 0; row < strip_rows; ++row) {
        const Word untouched = (bits & row_bits[row]) == 0 ? ~Word{0} : 0;
        out[row] = (out[row] & untouched) | (value(row) & ~untouched);
      }
    });
  });
}

template <class Holds>
void keep(Mask::Strip& bits, Holds holds) {
  alignas(64) Words truths;
  STANCE_EACH_ROW
  for (std::size_t row = 0; row < strip_rows; ++row) truths[row] = 0 - (holds(row) & 1U);
  bits &= pack(truths);
}

void test(const BoundInstruction& operation, Mask& mask, std::size_t rows) {
  with_arithmetic(operation.op, [&](auto function) {
    for_each_strip(operation, function, rows, [&](std::size_t strip, auto value) { keep(mask.strips[strip], value); });
  });
}

// Vector units compare only signed numbers. Adding the sign bit to both sides turns the unsigned test into such a one.
void within(const Word* values, Range range, Mask& mask, std::size_t rows) {
  const Word offset = sign_bit - range.first;
  const std::int32_t end = as_int(sign_bit + range.count);
  for (std::size_t first = 0; first < rows; first += strip_rows) {
    keep(mask.strips[first / strip_rows],
         [&](std::size_t row) { return word_of(as_int(values[first + row] + offset) < end); });
  }
}

void timer_reached(const Wide* since, const Wide* mark, double now, Mask& mask, std::size_t rows) {
  for (std::size_t first = 0; first < rows; first += strip_rows) {
    keep(mask.strips[first / strip_rows], [&](std::size_t row) {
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

template <template <auto> class Build>
constexpr Kernels kernels{Build<apply>::run,         Build<test>::run,    Build<within>::run,
                          Build<timer_reached>::run, Build<elapsed>::run, Build<chance>::run};

#if defined(__GNUC__)
#define STANCE_INLINE_ALL __attribute__((flatten))
#else
#define STANCE_INLINE_ALL
#endif

template <auto kernel>
struct Portable;

template <class... Arguments, void (*kernel)(Arguments...)>
struct Portable<kernel> {
  STANCE_INLINE_ALL static void run(Arguments... arguments) { kernel(arguments...); }
};

#if defined(__GNUC__) && defined(__x86_64__)
#define STANCE_HAS_AVX2

// Only these copies use AVX2, so no shared inline function can bring it to a processor that lacks it.
template <auto kernel>
struct Avx2;

template <class... Arguments, void (*kernel)(Arguments...)>
struct Avx2<kernel> {
  STANCE_INLINE_ALL __attribute__((target("avx2"))) static void run(Arguments... arguments) { kernel(arguments...); }
};
#endif

}  // namespace

const Kernels& portable_kernels() { return kernels<Portable>; }

const Kernels& best_kernels() {
#ifdef STANCE_HAS_AVX2
  if (__builtin_cpu_supports("avx2")) return kernels<Avx2>;
#endif
  return kernels<Portable>;
}

void apply_to(const BoundInstruction& operation, std::span<const std::uint16_t> rows) {
  with_arithmetic(operation.op, [&](auto function) {
    for (const std::size_t row : rows)
      operation.out[row] = function(operation.a[row], operation.b[row], operation.c[row]);
  });
}

}  // namespace stance::detail

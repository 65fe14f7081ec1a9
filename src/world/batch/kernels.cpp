#include "world/batch/kernels.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "step/chance.hpp"
#include "step/clock.hpp"
#include "step/operations.hpp"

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

bool apply(Op op, Word* out, const Source& first_a, const Source& first_b, const Source& first_c, const Word* mask,
           std::size_t rows) {
  return with_operation(op, [&](auto operation) {
    Source a = first_a;
    Source b = first_b;
    Source c = first_c;
    const auto for_each_strip = [&](auto write) {
      for (std::size_t first = 0; first < rows; first += strip_rows) {
        STANCE_EACH_ROW
        for (std::size_t row = 0; row < strip_rows; ++row)
          write(first + row, operation(a.words[row], b.words[row], c.words[row]));
        a.words += a.step;
        b.words += b.step;
        c.words += c.step;
      }
    };
    if (mask == nullptr) return for_each_strip([&](std::size_t row, Word value) { out[row] = value; });
    for_each_strip([&](std::size_t row, Word value) { out[row] = blend(mask[row], value, out[row]); });
  });
}

bool apply_to(Op op, Word* out, const Source& a, const Source& b, const Source& c,
              std::span<const std::uint16_t> rows) {
  return with_operation(op, [&](auto operation) {
    for (const std::size_t row : rows) out[row] = operation(a[row], b[row], c[row]);
  });
}

template <class Test>
std::uint32_t keep(Word* out, const Word* mask, std::size_t rows, Test test) {
  std::uint32_t count = 0;
  STANCE_EACH_ROW
  for (std::size_t row = 0; row < rows; ++row) count += out[row] = mask[row] & test(row);
  return count;
}

std::uint32_t narrow(Word* out, const Word* mask, Source test, bool wanted, std::size_t rows) {
  const Word flip = word_of(!wanted);
  if (test.step == 0) return keep(out, mask, rows, [&, all = test.words[0] ^ flip](std::size_t) { return all; });
  return keep(out, mask, rows, [&](std::size_t row) { return test.words[row] ^ flip; });
}

std::uint32_t within(Word* out, const Word* mask, const Word* values, Range range, bool wanted, std::size_t rows) {
  const Word flip = word_of(!wanted);
  return keep(out, mask, rows, [&](std::size_t row) { return word_of(range.contains(values[row])) ^ flip; });
}

std::uint32_t timer_reached(Word* out, const Word* mask, const Wide* since, const Wide* mark, double now,
                            std::size_t rows) {
  return keep(out, mask, rows, [&](std::size_t row) {
    return word_of(reached(now - std::bit_cast<double>(since[row]), std::bit_cast<double>(mark[row])));
  });
}

void elapsed(Word* out, const Wide* since, double now, double rate, std::size_t rows) {
  const Clock clock{.rate = rate};
  for (std::size_t row = 0; row < rows; ++row)
    out[row] = word_of(clock.seconds(now - std::bit_cast<double>(since[row])));
}

void chance(Word* out, Source odds, Wide* streams, const Word* mask, std::size_t rows) {
  for (std::size_t first = 0; first < rows; first += strip_rows, odds.words += odds.step) {
    STANCE_EACH_ROW
    for (std::size_t row = 0; row < strip_rows; ++row) {
      Wide stream = streams[first + row];
      out[first + row] = word_of(unit_of(next_draw(stream)) < as_real(odds.words[row]));
      streams[first + row] ^= (streams[first + row] ^ stream) & (0 - Wide{mask[first + row]});
    }
  }
}

void fill(Wide* out, Wide value, const Word* mask, std::size_t rows) {
  for (std::size_t row = 0; row < rows; ++row) out[row] ^= (out[row] ^ value) & (0 - Wide{mask[row]});
}

void list(std::uint16_t* out, const Word* mask, std::size_t rows) {
  constexpr std::array<Word, strip_rows> bit_of{1,   2,   4,    8,    16,   32,   64,    128,
                                                256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  // Gathering 64 rows' bits first leaves one unpredictable branch where there would be four.
  for (std::size_t first = 0; first < rows; first += 64) {
    std::uint64_t bits = 0;
    for (std::size_t strip = 0; strip < 64 && first + strip < rows; strip += strip_rows) {
      Word strip_bits = 0;
      STANCE_EACH_ROW
      for (std::size_t row = 0; row < strip_rows; ++row) strip_bits |= (0 - mask[first + strip + row]) & bit_of[row];
      bits |= std::uint64_t{strip_bits} << strip;
    }
    for (; bits != 0; bits &= bits - 1)
      *out++ = static_cast<std::uint16_t>(first + static_cast<std::size_t>(std::countr_zero(bits)));
  }
}

template <template <auto> class Build>
constexpr Kernels kernels{
    Build<apply>::run,   apply_to,           Build<narrow>::run, Build<within>::run, Build<timer_reached>::run,
    Build<elapsed>::run, Build<chance>::run, Build<fill>::run,   Build<list>::run};

#if defined(__GNUC__)
#define STANCE_INLINE_ALL __attribute__((flatten))
#else
#define STANCE_INLINE_ALL
#endif

template <auto kernel>
struct Portable {
  template <class... Arguments>
  STANCE_INLINE_ALL static auto run(Arguments... arguments) -> decltype(kernel(arguments...)) {
    return kernel(arguments...);
  }
};

}  // namespace

const Kernels& portable_kernels() { return kernels<Portable>; }

#if defined(__GNUC__) && defined(__x86_64__)

namespace {

// Only these copies use AVX2, so no shared inline function can bring it to a processor that lacks it.
template <auto kernel>
struct Avx2 {
  template <class... Arguments>
  STANCE_INLINE_ALL __attribute__((target("avx2"))) static auto run(Arguments... arguments)
      -> decltype(kernel(arguments...)) {
    return kernel(arguments...);
  }
};

}  // namespace

const Kernels& best_kernels() { return __builtin_cpu_supports("avx2") ? kernels<Avx2> : kernels<Portable>; }

#else

const Kernels& best_kernels() { return kernels<Portable>; }

#endif

}  // namespace stance::detail

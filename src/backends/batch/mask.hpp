// A set of a block's rows.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ir/code.hpp"

namespace stance::detail {

/// Kernels work in strips of this many rows, a cache line of each column, and row counts are multiples of it.
inline constexpr std::size_t strip_rows = 16;
/// Enough to spread the cost of a kernel's call, and few enough for a block's columns to stay in the cache.
inline constexpr std::size_t block_rows = 1024;

constexpr std::size_t round_up_to_strips(std::size_t rows) { return (rows + strip_rows - 1) / strip_rows * strip_rows; }

/// Appends `first` plus the place of each set bit, and returns the new end. It may write one item past that: the
/// number of bits is unpredictable, and spare writes cost less than a branch on it.
template <class Row>
Row* append_bits(Row* out, std::size_t first, std::uint64_t bits) {
  constexpr std::uint64_t last_bit = std::uint64_t{1} << 63U;
  do {
    for (int round = 0; round < 3; ++round) {
      *out = static_cast<Row>(first + static_cast<std::size_t>(std::countr_zero(bits | last_bit)));
      out += bits != 0 ? 1 : 0;
      bits &= bits - 1;
    }
  } while (bits != 0);
  return out;
}

/// One bit for each row of a block. Combining or counting masks costs far less than a pass over a column.
class Mask {
 public:
  using Strip = std::uint16_t;
  static constexpr Strip strip_count = block_rows / strip_rows;

  Mask() = default;
  /// `rows.first` must lie in the first strip.
  explicit Mask(Range rows) {
    const auto whole = static_cast<Strip>((rows.first + rows.count) / strip_rows);
    const auto head = static_cast<Strip>(~(bit_of(rows.first) - 1));
    const auto tail = static_cast<Strip>(bit_of(rows.first + rows.count) - 1);
    for (Strip strip = 0; strip < strip_count; ++strip) {
      strips[strip] = static_cast<Strip>((strip < whole    ? 0xFFFF
                                          : strip == whole ? tail
                                                           : 0) &
                                         (strip == 0 ? head : 0xFFFF));
    }
  }

  bool empty() const {
    Strip any = 0;
    for (const Strip strip : strips) any |= strip;
    return any == 0;
  }

  bool operator==(const Mask& other) const {
    Strip differences = 0;
    for (std::size_t strip = 0; strip < strips.size(); ++strip)
      differences |= static_cast<Strip>(strips[strip] ^ other.strips[strip]);
    return differences == 0;
  }

  /// Written out, since the baseline processor has no instruction for it.
  std::uint32_t count() const {
    Strip total = 0;
    for (Strip bits : strips) {
      bits = static_cast<Strip>(bits - (bits >> 1U & 0x5555U));
      bits = static_cast<Strip>((bits & 0x3333U) + (bits >> 2U & 0x3333U));
      bits = static_cast<Strip>((bits + (bits >> 4U)) & 0x0F0FU);
      total = static_cast<Strip>(total + (static_cast<Strip>(bits * 0x0101U) >> 8U));
    }
    return total;
  }

  /// The lowest row of a mask that is not empty.
  std::size_t first() const {
    std::size_t strip = 0;
    while (strips[strip] == 0) ++strip;
    return strip * strip_rows + static_cast<std::size_t>(std::countr_zero(strips[strip]));
  }
  bool contains(std::size_t row) const { return (strips[row / strip_rows] & bit_of(row)) != 0; }
  void add(std::size_t row) { strips[row / strip_rows] |= bit_of(row); }
  void remove(std::size_t row) { strips[row / strip_rows] &= static_cast<Strip>(~bit_of(row)); }

  Mask& operator|=(const Mask& other) {
    return combine(other, [](Strip a, Strip b) { return a | b; });
  }
  Mask& operator&=(const Mask& other) {
    return combine(other, [](Strip a, Strip b) { return a & b; });
  }
  Mask& operator-=(const Mask& other) {
    return combine(other, [](Strip a, Strip b) { return a & ~b; });
  }

  /// With room for `append_bits`.
  using List = std::array<std::uint16_t, block_rows + 1>;

  /// Its rows in order, kept in `room`. All of them must be below `limit`.
  std::span<const std::uint16_t> list(List& room, std::size_t limit = block_rows) const {
    std::uint16_t* end = room.data();
    for (std::size_t strip = 0; strip * strip_rows < limit; strip += 4) {
      end = append_bits(end, strip * strip_rows,
                        std::uint64_t{strips[strip]} | std::uint64_t{strips[strip + 1]} << 16U |
                            std::uint64_t{strips[strip + 2]} << 32U | std::uint64_t{strips[strip + 3]} << 48U);
    }
    return {room.data(), end};
  }

  /// `visit` may change the mask.
  template <class Visit>
  void for_each(Visit visit) const {
    List room;
    for (const std::size_t row : list(room)) visit(row);
  }

  alignas(16) std::array<Strip, strip_count> strips{};

 private:
  static Strip bit_of(std::size_t row) { return static_cast<Strip>(1U << row % strip_rows); }

  template <class Combine>
  Mask& combine(const Mask& other, Combine with) {
    for (std::size_t strip = 0; strip < strips.size(); ++strip)
      strips[strip] = static_cast<Strip>(with(strips[strip], other.strips[strip]));
    return *this;
  }
};

}  // namespace stance::detail

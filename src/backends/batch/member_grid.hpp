// A copy of a query's member table, sorted into square cells, so that the members near a point are found quickly.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "backends/batch/member_table.hpp"
#include "ir/arithmetic.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail {

/// The grid wraps around at its edges, so it has no more cells than members, however far apart they are.
class MemberGrid {
 public:
  void build(const QueryBlock& table, std::size_t columns, const Query::Circle& circle, float cell_size);

  /// Takes a row of the table out of its cell, because it has changed or is new. Returns false once so many are out
  /// that the grid should be built again.
  bool set_aside(std::uint32_t row);
  /// Every search must try these rows of the table.
  std::span<const std::uint32_t> aside() const { return aside_; }

  /// Its rows are in the order of the cells.
  QueryBlock all() { return {words_.data(), size_, size_}; }

  /// Visits ranges of rows that hold at least all members within `radius` of the centre. The numbers must be finite.
  template <class Visit>
  void for_each_range(std::array<float, 2> centre, float radius, Visit visit) const {
    // The margins are wider than any rounding in the sheet's `distance`.
    const double reach = double{radius} * 1.0001 + 1e-18;
    std::array<Range, 2> cells{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const std::uint32_t first = cell_of(centre[axis] - reach);
      cells[axis] = {first & (sides_[axis] - 1), std::min(cell_of(centre[axis] + reach) - first + 1, sides_[axis])};
    }
    for (std::uint32_t y = cells[1].first; y < cells[1].end(); ++y) {
      const std::uint32_t* line = &starts_[std::size_t{y & (sides_[1] - 1)} * sides_[0]];
      visit(line[cells[0].first], line[std::min(cells[0].end(), sides_[0])]);
      if (cells[0].end() > sides_[0]) visit(line[0], line[cells[0].end() - sides_[0]]);
    }
  }

 private:
  /// It never falls as the coordinate rises.
  std::uint32_t cell_of(double coordinate) const {
    constexpr double middle = 1 << 30;
    const double cell = coordinate * cells_per_unit_ + middle;
    return cell > 0 ? static_cast<std::uint32_t>(smaller(cell, 2 * middle)) : 0;
  }

  double cells_per_unit_ = 1;
  std::array<std::uint32_t, 2> sides_{};  // in cells. Each is a power of two.
  std::vector<std::uint32_t> starts_;     // the first row of each cell, and then the end of the last
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> aside_;
  std::size_t columns_ = 0;
  std::vector<Word> words_;
  std::size_t size_ = 0;
};

}  // namespace stance::detail

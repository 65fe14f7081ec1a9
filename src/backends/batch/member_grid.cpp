#include "backends/batch/member_grid.hpp"

#include <bit>
#include <numeric>

namespace stance::detail {

void MemberGrid::build(const QueryBlock& table, std::size_t columns, const Query::Circle& circle, float cell_size) {
  size_ = table.rows;
  columns_ = columns;
  aside_.clear();
  cells_per_unit_ = 1 / double{cell_size};
  sides_ = {1, 1};
  for (std::size_t axis = 0; axis < circle.axes.size(); ++axis) {
    std::uint32_t lowest = missing;
    std::uint32_t highest = 0;
    for (const Word coordinate : std::span{table.column(circle.axes[axis].member), size_}) {
      lowest = std::min(lowest, cell_of(as_real(coordinate)));
      highest = std::max(highest, cell_of(as_real(coordinate)));
    }
    sides_[axis] = std::bit_ceil(std::min(highest - lowest + 1, 1U << 30U));
  }
  while (std::uint64_t{sides_[0]} * sides_[1] > size_) sides_[sides_[0] > sides_[1] ? 0 : 1] /= 2;

  // This is a counting sort by cell.
  places_.assign(size_, 0);
  for (std::size_t axis = 0; axis < circle.axes.size(); ++axis) {
    const Word* coordinates = table.column(circle.axes[axis].member);
    const std::uint32_t step = axis == 0 ? 1 : sides_[0];
    for (std::size_t row = 0; row < size_; ++row)
      places_[row] += (cell_of(as_real(coordinates[row])) & (sides_[axis] - 1)) * step;
  }
  starts_.assign(std::size_t{sides_[0]} * sides_[1] + 2, 0);
  for (const std::uint32_t cell : places_) ++starts_[cell + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t& place : places_) place = starts_[place + 1]++;

  words_.resize(columns * size_ + strip_rows);
  for (std::size_t column = 0; column < columns; ++column) {
    for (std::size_t row = 0; row < size_; ++row)
      words_[column * size_ + places_[row]] = table.members[column * table.stride + row];
  }
}

// Building takes time for each member, and each search for each row that is aside. The square root balances the two.
bool MemberGrid::set_aside(std::uint32_t row) {
  if (row < size_) words_[(columns_ - 1) * size_ + places_[row]] = 0;
  if (std::find(aside_.begin(), aside_.end(), row) == aside_.end()) aside_.push_back(row);
  return aside_.size() * aside_.size() <= 4 * size_;
}

}  // namespace stance::detail

// Collects the cells of a worksheet, sorts them, and applies its merged ranges.
#include "import/files/xlsx/worksheet.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail::xlsx {
namespace {

using Address = std::pair<std::uint32_t, std::uint32_t>;  // row and column

std::optional<std::uint32_t> row_numbered(std::string_view digits) {
  constexpr std::uint64_t last_row = 1U << 30U;  // far above any spreadsheet's limit, and far from overflow
  const std::uint64_t row = whole_number(digits).value_or(0);
  if (row == 0 || row > last_row) return std::nullopt;
  return static_cast<std::uint32_t>(row);
}

// Parses a cell's name such as "C7".
std::optional<Address> address_of(std::string_view name) {
  std::uint32_t column = 0;
  for (; !name.empty() && !is_digit(name.front()); name.remove_prefix(1)) {
    if (name.front() == '$') continue;
    const unsigned letter = (static_cast<unsigned char>(name.front()) | 0x20U) - 'a';
    if (letter >= 26 || column > limits::columns) return std::nullopt;
    column = column * 26 + letter + 1;
  }
  const std::optional<std::uint32_t> row = row_numbered(name);
  if (!row || column == 0) return std::nullopt;
  return Address{*row, column};
}

class WorksheetReader {
 public:
  WorksheetReader(const CellReader& values, ImportContext& world, Grid& grid)
      : values_(values), world_(world), grid_(grid) {}

  void read(Element sheet) {
    std::vector<Range> ranges;
    if (!gather_cells(child(sheet, "sheetData")) || !gather_ranges(child(sheet, "mergeCells"), ranges)) return;
    Merges merges{std::move(ranges)};
    for (auto first = cells_.begin(); first != cells_.end() && !world_.stopped() && !grid_.context().stopped();) {
      const std::uint32_t row = first->at.first;
      const auto end =
          std::find_if(first, cells_.end(), [row](const StoredCell& cell) { return cell.at.first != row; });
      if (const std::optional<Range> overlap = merges.move_to(row)) {
        fail({overlap->top, overlap->left}, "these merged cells overlap others; unmerge them");
        return;
      }
      add_row(row, {first, end}, merges);
      first = end;
    }
  }

 private:
  struct StoredCell {
    Address at;
    CellValue value;
  };

  struct VisibleCell {
    const StoredCell* cell;
    Range range;
  };

  // A row or cell with no address follows the one before it.
  bool gather_cells(Element data) {
    Address at{0, 0};
    for (Element row = child(data, "row"); !row.empty(); row = next(row, "row")) {
      const std::string_view number = attribute(row, "r");
      at = {number.empty() ? at.first + 1 : row_numbered(number).value_or(0), 0};
      if (at.first == 0) return bad_address(number);
      for (Element cell = child(row, "c"); !cell.empty(); cell = next(cell, "c")) {
        const std::string_view name = attribute(cell, "r");
        const std::optional<Address> address = name.empty() ? Address{at.first, at.second + 1} : address_of(name);
        if (!address) return bad_address(name);
        at = *address;
        CellValue value = values_.read(cell);
        if (!count_text(at, value)) return false;
        if (!trim(value.text).empty()) cells_.push_back({at, std::move(value)});
      }
    }
    const auto before = [](const StoredCell& a, const StoredCell& b) { return a.at < b.at; };
    if (!std::is_sorted(cells_.begin(), cells_.end(), before)) std::sort(cells_.begin(), cells_.end(), before);
    const auto twice = std::adjacent_find(cells_.begin(), cells_.end(), std::not_fn(before));
    return twice == cells_.end() || fail(twice->at, "this cell is in the file twice; save the workbook again");
  }

  bool gather_ranges(Element list, std::vector<Range>& ranges) {
    for (Element merge = child(list, "mergeCell"); !merge.empty(); merge = next(merge, "mergeCell")) {
      const std::string_view name = attribute(merge, "ref");
      const std::optional<Address> from = address_of(name.substr(0, name.find(':')));
      const std::optional<Address> to = address_of(name.substr(name.find(':') + 1));
      if (!from || !to) return bad_address(name);
      const auto [top, bottom] = std::minmax(from->first, to->first);
      const auto [left, right] = std::minmax(from->second, to->second);
      ranges.push_back({top, left, bottom, right});
    }
    return true;
  }

  // A merged value is put in its first column, in each row that has a cell of its own. In any other row it would only
  // repeat a title or a rule that was made taller.
  void add_row(std::uint32_t row, std::span<const StoredCell> cells, const Merges& merges) {
    bool has_own_cell = false;
    for (const StoredCell& cell : cells) {
      const Range* range = merges.range_at(cell.at.second);
      if (range != nullptr && cell.at != Address{range->top, range->left}) continue;  // a merged range hides this cell
      visible_[cell.at.second] = {&cell, range != nullptr ? *range : Range{.top = row, .bottom = row}};
      has_own_cell = true;
    }
    if (!has_own_cell) return;
    std::erase_if(visible_, [row](const auto& entry) { return entry.second.range.bottom < row; });
    for (const auto& [column, visible] : visible_) {
      const CellValue& value = visible.cell->value;
      const bool is_repeated = visible.range.top != row;
      if (is_repeated && !count_text({row, column}, value)) return;
      grid_.add(row, column, value.text, value.error, is_repeated ? 0 : visible.range.right);
      if (value.may_be_stale) grid_.mark_as_stale(row, column);
    }
  }

  bool count_text(Address at, const CellValue& value) {
    world_.bytes += value.text.size();
    if (world_.bytes <= limits::world_bytes) return true;
    world_.stop_with_error(grid_.place(at.first, at.second), "the cells hold too much text together; the limit is " +
                                                                 mebibytes(limits::world_bytes) + " in a world");
    return false;
  }

  bool bad_address(std::string_view name) {
    return fail({0, 0}, "this sheet is damaged (" + detail::quoted(name) + " is no address); save the workbook again");
  }

  bool fail(Address at, std::string message) {
    return grid_.context().report_lost_data(grid_.place(at.first, at.second), std::move(message));
  }

  const CellReader& values_;
  ImportContext& world_;
  Grid& grid_;
  std::vector<StoredCell> cells_;
  std::map<std::uint32_t, VisibleCell> visible_;  // by column
};

}  // namespace

Merges::Merges(std::vector<Range> ranges) : ranges_(std::move(ranges)) {
  std::stable_sort(ranges_.begin(), ranges_.end(), [](const Range& a, const Range& b) { return a.top < b.top; });
}

std::optional<Range> Merges::move_to(std::uint32_t row) {
  row_ = row;
  for (; begun_ < ranges_.size() && ranges_[begun_].top <= row; ++begun_) {
    const Range& range = ranges_[begun_];
    auto old = latest_.lower_bound(range.left);
    for (; old != latest_.end() && old->second.left <= range.right; old = latest_.erase(old)) {
      if (old->second.bottom >= range.top && old->second != range) return range;
    }
    latest_.emplace(range.right, range);
  }
  return std::nullopt;
}

const Range* Merges::range_at(std::uint32_t column) const {
  const auto found = latest_.lower_bound(column);
  const bool holds = found != latest_.end() && found->second.left <= column && found->second.bottom >= row_;
  return holds ? &found->second : nullptr;
}

void read_worksheet(Element sheet, const CellReader& values, ImportContext& world, Grid& grid) {
  WorksheetReader{values, world, grid}.read(sheet);
}

}  // namespace stance::detail::xlsx

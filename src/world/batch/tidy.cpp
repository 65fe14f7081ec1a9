// Moving strays to their shelves.
#include <algorithm>
#include <numeric>
#include <utility>

#include "world/batch/mask.hpp"
#include "world/batch/shelves.hpp"

namespace stance::detail {
namespace {

// Lists those of a chunk's rows whose bit is set.
std::span<const std::uint32_t> list_bits(std::span<const std::uint64_t> bits, Range rows,
                                         std::vector<std::uint32_t>& room) {
  if (room.size() <= rows.count) room.resize(rows.count + 1);
  std::uint32_t* end = room.data();
  for (std::uint32_t first = rows.first; rows.contains(first); first += 64)
    end = append_bits(end, first, bits[first / 64]);
  return {room.data(), end};
}

template <class T>
void permute(T* column, ShelvingRoom& room) {
  const std::span<const std::uint32_t> rows = room.rows;
  const std::uint32_t* sources = room.sources.data();
  Wide* values = room.values.data();
  for (std::size_t index = 0; index < rows.size(); ++index) values[index] = column[sources[index]];
  for (std::size_t index = 0; index < rows.size(); ++index) column[rows[index]] = static_cast<T>(values[index]);
}

}  // namespace

inline std::uint16_t Shelves::shelf_for(std::uint32_t row, const Word* lane, bool may_sleep) const {
  const bool sleeps =
      may_sleep && (alarm_slots_[row] == ended || (by_state_ && stir_of(crowd_.agent(row, nullptr)) < restless_));
  return sleeps ? 0 : shelves_[lane[row]];
}

// Gives the shelves their new sizes. Afterwards the strays are all the rows that are not on their shelf.
void Shelves::count_strays(Chunk& chunk, const Word* lane, bool may_sleep, ShelvingRoom& room) {
  const Range rows{first_row(chunk), chunk.ends.back() - first_row(chunk)};
  std::vector<std::uint32_t>& sizes = room.counts;
  sizes.resize(chunk.ends.size());
  std::adjacent_difference(chunk.ends.begin(), chunk.ends.end(), sizes.begin());
  std::size_t shelf = 0;
  for (const std::uint32_t row : list_bits(strays_, rows, room.listed)) {
    while (chunk.ends[shelf] <= row) ++shelf;
    const std::uint16_t wanted = shelf_for(row, lane, may_sleep);
    if (wanted == shelf) strays_[row / 64] &= ~bit_of(row);
    --sizes[shelf];
    ++sizes[wanted];
  }
  // Where the end of a shelf shifts, the rows that it passes over change shelves too.
  std::uint32_t end = 0;
  std::uint32_t marked = rows.first;
  for (shelf = 0; shelf < sizes.size(); ++shelf) {
    end += sizes[shelf];
    const std::uint32_t old_end = std::exchange(chunk.ends[shelf], end);
    for (marked = std::max(marked, std::min(end, old_end)); marked < std::max(end, old_end); ++marked) {
      strays_[marked / 64] |= bit_of(marked);
    }
  }
}

void Shelves::tidy(Chunk& chunk, bool has_ticked, ShelvingRoom& room, std::vector<Alarm>& alarms) {
  if (!std::exchange(chunk.has_strays, false)) return;
  const Word* lane = crowd_.column(facts_.lanes[facts_.busiest_lane].slot).data();
  const bool may_sleep = has_sleepers(chunk);
  count_strays(chunk, lane, may_sleep, room);

  // The strays' rows, in order, are also the gaps, shelf by shelf; so sorting the strays by shelf pairs them up.
  room.rows = list_bits(strays_, {first_row(chunk), chunk.ends.back() - first_row(chunk)}, room.listed);
  room.keys.resize(room.rows.size());
  std::fill(room.counts.begin(), room.counts.end(), 0);
  for (std::size_t index = 0; index < room.rows.size(); ++index) {
    strays_[room.rows[index] / 64] = 0;
    ++room.counts[room.keys[index] = shelf_for(room.rows[index], lane, may_sleep)];
  }
  std::exclusive_scan(room.counts.begin(), room.counts.end(), room.counts.begin(), 0U);
  room.sources.resize(room.rows.size());
  for (std::size_t index = 0; index < room.rows.size(); ++index)
    room.sources[room.counts[room.keys[index]]++] = room.rows[index];
  move_rows(room);

  for (const std::uint32_t row : room.rows) roster_.move(crowd_.ids()[row], row);
  if (!may_sleep) return;

  permute(alarm_slots_.data(), room);
  for (const std::uint32_t row : room.rows) {
    if (alarm_slots_[row] == ended) continue;
    alarm_slots_[row] = unset;
    if (row >= chunk.ends[0]) continue;
    // A variable may have been written since it last settled.
    const Agent agent = crowd_.agent(row, nullptr);
    Alarm alarm{};
    const double ticks = stir_of(agent) == Stir::write ? 0 : ticks_to_timer(agent);
    if (advance_alarm(row, has_ticked ? std::max(ticks, 0.5) : ticks, alarm)) alarms.push_back(alarm);
  }
}

void Shelves::move_rows(ShelvingRoom& room) {
  room.values.resize(room.rows.size());
  const Agent first = crowd_.origin();
  for (Slot slot = 0; slot < first.program->words; ++slot) permute(&first[slot], room);
  for (WideSlot slot = 0; slot < first.program->wides; ++slot) permute(&first.wide(slot), room);
  permute(&crowd_.ids()[0].number, room);
}

}  // namespace stance::detail

#include "debug/removed_names.hpp"

#include <iterator>
#include <utility>

#include "base/text.hpp"

namespace stance::detail {

void RemovedNames::add(AgentId id, std::string_view name) {
  forget(id.number);
  const std::size_t mark = name.rfind('#');
  const std::string_view digits = mark == std::string_view::npos ? "" : name.substr(mark + 1);
  const auto index = static_cast<std::uint32_t>(whole_number(digits).value_or(0));
  if (std::to_string(index) != digits) {
    single_names_.emplace(id.number, name);
    if (single_names_.size() > most_entries_) single_names_.erase(single_names_.begin());
    return;
  }
  const auto run = runs_.emplace(id.number, Run{std::string{name.substr(0, mark)}, index}).first;
  join_with_next(run);
  if (run != runs_.begin()) join_with_next(std::prev(run));
  if (runs_.size() > most_entries_) runs_.erase(runs_.begin());
}

std::string RemovedNames::name_of(AgentId id, std::string present_name) const {
  if (!present_name.starts_with('#')) return present_name;
  if (const auto single = single_names_.find(id.number); single != single_names_.end()) return single->second;
  const auto next = runs_.upper_bound(id.number);
  if (next == runs_.begin()) return present_name;
  const auto& [first, run] = *std::prev(next);
  if (id.number - first >= run.count) return present_name;
  return run.row + '#' + std::to_string(run.index + (id.number - first));
}

void RemovedNames::forget(std::uint32_t id) {
  single_names_.erase(id);
  const auto next = runs_.upper_bound(id);
  if (next == runs_.begin()) return;
  const auto entry = std::prev(next);
  Run& run = entry->second;
  const std::uint32_t before = id - entry->first;
  if (before >= run.count) return;
  if (const std::uint32_t after = run.count - before - 1; after > 0)
    runs_.emplace(id + 1, Run{run.row, run.index + before + 1, after});
  run.count = before;
  if (before == 0) runs_.erase(entry);
}

void RemovedNames::join_with_next(Runs::iterator run) {
  const auto next = std::next(run);
  Run& first = run->second;
  if (next == runs_.end() || next->first != run->first + first.count ||
      next->second.index != first.index + first.count || next->second.row != first.row)
    return;
  first.count += next->second.count;
  runs_.erase(next);
}

}  // namespace stance::detail

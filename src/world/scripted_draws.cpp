#include "world/scripted_draws.hpp"

#include <algorithm>

#include "base/decimal.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {
namespace {

std::uint32_t top_bits_of(double fraction) {
  return static_cast<std::uint32_t>(smaller(fraction * 0x1p32, 0x1p32 - 1));
}

}  // namespace

std::vector<std::uint32_t> read_draws(const Cell& cell, Diagnostics& errors) {
  constexpr std::string_view separators = " ,;\t\r\n";
  std::vector<std::uint32_t> draws;
  std::string_view rest = cell.text;
  for (std::size_t next = 0; (next = rest.find_first_not_of(separators)) != std::string_view::npos;) {
    rest.remove_prefix(next);
    const std::string_view word = rest.substr(0, rest.find_first_of(separators));
    const std::optional<ParsedDecimal> number = parse_decimal(word);
    if (!number || number->length != word.size() || number->value < 0 || number->value > 1) {
      errors.error(cell, word, "a draw is a number from 0 to 1, but this is " + quoted(word));
      return {};
    }
    draws.push_back(top_bits_of(number->value));
    rest.remove_prefix(word.size());
  }
  return draws;
}

std::string draw_text(std::uint32_t first, std::uint32_t last) {
  if (last == ~std::uint32_t{0}) return first == 0 ? "0" : "1";
  for (double scale = 1;; scale *= 10) {
    const auto below = static_cast<double>(static_cast<std::uint64_t>(first / 0x1p32 * scale));
    for (const double fraction : {below / scale, (below + 1) / scale}) {
      if (top_bits_of(fraction) >= first && top_bits_of(fraction) <= last) return shortest_text(fraction);
    }
  }
}

void ScriptedDraws::begin(std::int64_t tick) {
  for (const std::shared_ptr<const LoadedDraft>& draft : world_.drafts) {
    auto row = std::partition_point(draft->draws.begin(), draft->draws.end(),
                                    [&](const DrawRow& one) { return one.tick < tick; });
    for (; row != draft->draws.end() && row->tick == tick; ++row) rows_.push_back(&*row);
  }
  if (rows_.empty()) return;
  world_.interpreter.context.draw_source = this;
  world_.batches.forget();  // Otherwise mail could be delivered in blocks before the agents tick.
}

void ScriptedDraws::end() {
  if (rows_.empty()) return;
  world_.interpreter.context.draw_source = nullptr;
  rows_.clear();
  remaining_.clear();
}

std::uint64_t ScriptedDraws::replace(AgentId agent, std::uint64_t draw, const DrawUse& /*use*/) {
  const auto [entry, is_new] = remaining_.try_emplace(agent.number);
  std::vector<std::uint32_t>& draws = entry->second;
  if (is_new) {
    const AgentDirectory& directory = world_.agents.directory;
    const std::string name = world_.name_of(agent);
    for (const DrawRow* row : rows_) {
      const std::uint32_t group = directory.find_group(row->agent);
      if (same_name(name, row->agent) || (group != missing && directory.groups()[group].contains(agent)))
        draws.insert(draws.begin(), row->draws.rbegin(), row->draws.rend());
    }
  }
  if (draws.empty()) return draw;
  const std::uint64_t top = draws.back();
  draws.pop_back();
  return top << 32U;
}

}  // namespace stance::detail

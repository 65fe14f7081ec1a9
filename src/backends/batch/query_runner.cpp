#include "backends/batch/query_runner.hpp"

#include <algorithm>
#include <cstring>

namespace stance::detail {

namespace {

// Drops the members that cannot beat the best so far. In a large group that is nearly all of them.
void keep_better(const Query& query, const QueryTotal& total, const QueryBlock& block, const Kernels& kernels,
                 Mask& members) {
  if (total.best() == nullptr) return;
  const auto [a, b] = total.ordered(block.source(query.measure), Source{total.best(), false});
  kernels.test({query.type == Type::real ? Op::less_real : Op::less_int, nullptr, a, b, b}, members,
               block.padded_rows());
}

}  // namespace

QueryResult QueryRunner::run(const Query& query, std::span<const Word> arguments, AgentId asker) {
  if (std::exchange(latest_query_, &query) != &query) {
    constexpr std::size_t most_caches = 1024;  // Inputs and reloads bring new queries without end.
    if (caches_.size() > most_caches) caches_.clear();
    latest_cache_ = &caches_[&query];
  }
  Cache& cache = *latest_cache_;
  const bool is_all_new = cache.members.update(query, arguments, asker, view_, *kernels_);
  const std::span<const std::uint32_t> changed = cache.members.changed_rows();
  const auto set_aside = [&](std::uint32_t row) { return cache.grid.set_aside(row); };
  if (is_all_new || (cache.has_grid && !std::all_of(changed.begin(), changed.end(), set_aside))) {
    cache.searches = 0;
    cache.has_grid = false;
  }
  if (is_all_new || !changed.empty() || !std::equal(arguments.begin(), arguments.end(), cache.arguments.begin())) {
    ++cache.searches;
    cache.arguments.assign(arguments.begin(), arguments.end());
    if (mixed_.size() < query.mixed_code.size()) mixed_.resize(query.mixed_code.size());
    QueryTotal total{query, cache.value, cache.list};
    if (!search_grid(query, cache, total)) search_all(query, cache, total);
  }
  return {cache.value, cache.list};
}

// Returns the rows that pass the test. Their measures are ready afterwards.
Mask QueryRunner::run_block(const Query& query, const QueryBlock& block) {
  const std::span<const Instruction> test = std::span{query.mixed_code}.first(query.test_length);
  Mask passing{Range{0, static_cast<std::uint32_t>(block.rows)}};
  if (!test.empty() && test.back().out == query.test && is_arithmetic(test.back().op)) {
    block.run(test.first(test.size() - 1), query, view_, *kernels_);
    kernels_->test(block.bind(test.back()), passing, block.padded_rows());
  } else {
    block.run(test, query, view_, *kernels_);
    const Source truth = block.source(query.test);
    if (truth.is_column || truth[0] == 0)
      kernels_->test({Op::copy, nullptr, truth, truth, truth}, passing, block.padded_rows());
  }
  if (const Source present{block.present, true}; block.present != nullptr)
    kernels_->test({Op::copy, nullptr, present, present, present}, passing, block.padded_rows());
  if (query.mixed_code.size() > test.size() && !passing.empty())
    block.run(std::span{query.mixed_code}.subspan(test.size()), query, view_, *kernels_);
  return passing;
}

void QueryRunner::search_all(const Query& query, Cache& cache, QueryTotal& total) {
  const QueryBlock table = cache.members.all();
  constexpr std::size_t rows_at_once = block_rows / 2;  // With more, a search of a few columns outgrows the cache.
  for (std::size_t first = 0; first < table.rows; first += rows_at_once) {
    const QueryBlock block{
        table.members + first, table.stride,  std::min(rows_at_once, table.rows - first),
        cache.arguments,       mixed_.data(), table.present == nullptr ? nullptr : table.present + first};
    Mask passing = run_block(query, block);
    if (query.kind == Query::Kind::count) {
      total.add_count(passing.count());
      continue;
    }
    keep_better(query, total, block, *kernels_, passing);
    const Source measures = block.source(query.measure);
    if (!passing.empty()) passing.for_each([&](std::size_t row) { total.add(block.members[row], measures[row]); });
  }
}

// Returns false if the grid cannot be used, or is not worth building yet.
bool QueryRunner::search_grid(const Query& query, Cache& cache, QueryTotal& total) {
  constexpr std::size_t fewest_members = 256;
  constexpr std::uint32_t fewest_searches = 16;
  if (!query.circle || cache.searches < fewest_searches || cache.members.all().rows < fewest_members) return false;
  const QueryBlock table = cache.members.all();
  if (nearby_.size() <= cache.members.columns()) nearby_.resize(cache.members.columns() + 1);
  QueryBlock block{nearby_[0].words.data(), block_rows, 0, cache.arguments, mixed_.data()};

  const float radius = as_real(block.source(query.circle->radius)[0]);
  std::array<float, 2> centre{};
  for (std::size_t axis = 0; axis < query.circle->axes.size(); ++axis)
    centre[axis] = as_real(block.source(query.circle->axes[axis].centre)[0]);
  if (!is_finite(radius) || radius <= 0 || !is_finite(centre[0]) || !is_finite(centre[1])) return false;
  if (!std::exchange(cache.has_grid, true)) cache.grid.build(table, cache.members.columns(), *query.circle, radius);
  const bool has_gaps = table.present != nullptr || !cache.grid.aside().empty();
  const std::size_t columns = cache.members.columns() - (has_gaps ? 0 : 1);
  if (has_gaps) block.present = nearby_[columns - 1].words.data();

  passed_.clear();
  const auto run_nearby = [&] {
    const Mask passing = run_block(query, block);
    const Source measures = block.source(query.measure);
    if (query.kind == Query::Kind::count) {
      total.add_count(passing.count());
    } else {
      passing.for_each(
          [&](std::size_t row) { passed_.push_back(std::uint64_t{block.members[row]} << 32U | measures[row]); });
    }
    block.rows = 0;
  };
  // Whole strips are copied, since a copy of a fixed size needs no call.
  const QueryBlock grid = cache.grid.all();
  cache.grid.for_each_range(centre, radius, [&](std::size_t first, std::size_t end) {
    for (; first < end; first += strip_rows) {
      if (block.rows + strip_rows > block_rows) run_nearby();
      Word* const to = block.members + block.rows;
      for (std::size_t column = 0; column < columns; ++column)
        std::memcpy(to + column * block_rows, grid.members + column * grid.stride + first, strip_rows * sizeof(Word));
      block.rows += std::min(strip_rows, end - first);
    }
  });
  for (const std::uint32_t row : cache.grid.aside()) {
    if (block.rows == block_rows) run_nearby();
    for (std::size_t column = 0; column < columns; ++column)
      nearby_[column].words[block.rows] = table.members[column * table.stride + row];
    ++block.rows;
  }
  run_nearby();
  std::sort(passed_.begin(), passed_.end());
  for (const std::uint64_t member : passed_) total.add(static_cast<Word>(member >> 32U), static_cast<Word>(member));
  return true;
}

}  // namespace stance::detail

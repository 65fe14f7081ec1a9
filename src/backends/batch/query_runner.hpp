// Runs group functions, a block of members at a time. It keeps what several askers can share.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "backends/batch/member_grid.hpp"
#include "backends/batch/member_table.hpp"
#include "runtime/query_total.hpp"

namespace stance::detail {

/// Each thread has its own.
class QueryRunner {
 public:
  explicit QueryRunner(WorldView& view) : view_(view) {}

  void use(const Kernels& kernels) { kernels_ = &kernels; }

  QueryResult run(const Query& query, std::span<const Word> arguments, AgentId asker);

 private:
  struct Cache {
    MemberTable members;
    MemberGrid grid;
    bool has_grid = false;

    std::uint32_t searches = 0;   // that a new grid could have served
    std::vector<Word> arguments;  // of the last search
    Word value = 0;               // its result
    std::vector<Word> list;
  };

  bool search_grid(const Query& query, Cache& cache, QueryTotal& total);
  void search_all(const Query& query, Cache& cache, QueryTotal& total);
  Mask run_block(const Query& query, const QueryBlock& block);

  WorldView& view_;
  const Kernels* kernels_ = &best_kernels();
  std::unordered_map<const Query*, Cache> caches_;
  const Query* latest_query_ = nullptr;
  Cache* latest_cache_ = nullptr;
  std::vector<BlockColumn> mixed_;
  std::vector<BlockColumn> nearby_;    // members that were copied from the grid
  std::vector<std::uint64_t> passed_;  // for each that passed the test: its id in the high half, and its measure
};

}  // namespace stance::detail

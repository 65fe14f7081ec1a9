// One thread's share of a batch.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "world/batch/block_stepper.hpp"
#include "world/batch/shelves.hpp"

namespace stance::detail {

struct Job {
  enum class Kind { tidy, tick_woken, tick_chunk };

  Kind kind;
  Shelves* shelves = nullptr;
  Shelves::Chunk* chunk = nullptr;
  Range woken{};
};

/// What the jobs of one batch have in common.
struct Batch {
  const Roster& roster;
  const Range* ids;  // null if all take part
  std::span<const std::uint32_t> woken;
  std::size_t entries_per_job;
};

class Worker {
 public:
  Worker(const Host& world, double rate) : stepper_(world, rate) {}

  BlockStepper& stepper() { return stepper_; }
  void run(const Job& job, const Batch& batch);
  /// Does what touches more than a job's own rows. No job may be running.
  void hand_in();

 private:
  struct Homework {
    Shelves* shelves;
    std::size_t alarms_end;
    std::size_t strays_end;
  };

  /// Some rows of a shelf, from `first` on, that fit a block.
  struct Piece {
    std::size_t shelf;
    std::uint32_t first;
    Range rows;
    Block block;
  };

  void cut_into_pieces(Crowd& crowd, const Shelves::Chunk& chunk);
  void tick_chunk(Shelves& shelves, Shelves::Chunk& chunk, BlockTask task, const Roster& roster);
  void tick_woken(Shelves& shelves, std::span<const std::uint32_t> rows, BlockTask task, const Roster& roster);
  Block gather(Shelves& shelves, std::span<const std::uint32_t> rows);

  BlockStepper stepper_;
  ShelvingRoom room_;
  std::vector<Piece> pieces_;
  std::vector<Alarm> alarms_;
  std::vector<std::uint32_t> strays_;
  std::vector<Homework> homework_;
  std::vector<std::pair<Shelves*, std::uint32_t>> ended_;

  // The columns of a block of woken sleepers, who lie far apart in their crowd.
  std::vector<BlockColumn> words_;
  std::vector<Wide> wides_;
  std::vector<AgentId> ids_{block_rows};
};

}  // namespace stance::detail

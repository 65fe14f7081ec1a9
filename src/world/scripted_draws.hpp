// The `draws` column of a test, which gives the numbers that an agent draws on one tick.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "import/draft.hpp"
#include "runtime/draw_source.hpp"

namespace stance::detail {

class Diagnostics;
class WorldRuntime;

struct DrawRow {
  std::int64_t tick = 0;
  std::string agent;                 // or a group
  std::vector<std::uint32_t> draws;  // the top 32 bits of each
};

/// Reads numbers from 0 to 1, with spaces or commas between them.
std::vector<std::uint32_t> read_draws(const Cell& cell, Diagnostics& errors);
/// Returns the shortest number that `read_draws` reads as a draw from `first` to `last`.
std::string draw_text(std::uint32_t first, std::uint32_t last);

/// It holds nothing from one tick to the next, so snapshots and saves need not know of it.
class ScriptedDraws final : public DrawSource {
 public:
  explicit ScriptedDraws(WorldRuntime& world) : world_(world) {}

  /// While it lives, the agents take the draws of one tick.
  class Tick {
   public:
    Tick(ScriptedDraws& draws, std::int64_t tick) : draws_(draws) { draws.begin(tick); }
    Tick(const Tick&) = delete;
    Tick& operator=(const Tick&) = delete;
    ~Tick() { draws_.end(); }

   private:
    ScriptedDraws& draws_;
  };

  std::uint64_t replace(AgentId agent, std::uint64_t draw, const DrawUse& use) override;

 private:
  void begin(std::int64_t tick);
  void end();

  WorldRuntime& world_;
  std::vector<const DrawRow*> rows_;                                         // of this tick
  std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> remaining_;  // by agent, with the next draw last
};

}  // namespace stance::detail

// The logic of one fight, from its start to its outcome. It draws nothing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rules/barb.hpp"
#include "rules/boss.hpp"
#include "rules/bot.hpp"
#include "rules/player.hpp"
#include "stance/save.hpp"
#include "stance/tracer.hpp"

namespace duel {

struct Charts {
  stance::Chart<Player> player;
  stance::Chart<Boss> boss;
  stance::Chart<Barb> barb;
  stance::Chart<Bot> autoplay;
  std::optional<stance::Chart<Boss>> hard_boss;  ///< A folder of sheets need not have one.
};

/// Builds the charts from a folder with the sheets `boss`, `barb` and `autoplay`, and perhaps `hard_boss`.
stance::Result<Charts> load_charts(const std::filesystem::path& sheets);
/// Builds the charts from a folder that has been read already.
stance::Result<Charts> load_charts(const stance::Result<stance::Draft>& draft);
stance::Result<Charts> build_charts(const stance::Draft& sheets);

/// Returns how the sheets differ, or the errors that would stop a fight from reloading them. `hard` says which
/// boss to compare.
stance::Result<stance::Changes> compare(const Charts& running, const Charts& edited, bool hard);

/// Returns a reporter that prints each distinct diagnostic once, on standard error.
stance::Reporter print_once();

struct FightOptions {
  std::uint64_t seed = 0;
  bool autoplay = false;      ///< A bot plays, and the controls that are given to `step` are ignored.
  bool hard = false;          ///< Fight the harder boss, if the charts have one.
  stance::Reporter report{};  ///< Gets a sheet's mistakes at run time. The default is `print_once`.
  std::optional<stance::Tracer> tracer{};
};

/// If both fighters die in the same step, the boss has won.
enum class Outcome { undecided, player_won, boss_won };

/// A record of one change of a fighter's state.
struct Change {
  std::int64_t step = 0;
  std::string from;
  std::string to;
};

/// A Fight cannot be copied or moved. To restart, make a new one.
class Fight {
  struct Progress {
    std::vector<Change> player_changes;
    std::vector<Change> boss_changes;
    std::uint64_t machines = 0;
    std::int64_t steps = 0;
    std::int64_t steps_since_outcome = 0;
    Outcome outcome = Outcome::undecided;
  };

 public:
  /// The state of the fight between two steps. Only the fight that took a snapshot can restore it.
  struct Snapshot {
    Player::Snapshot player;
    Boss::Snapshot boss;
    Bot bot;
    std::vector<Barb> barbs;
    Progress progress;
    int reloads = 0;
  };

  explicit Fight(Charts charts, FightOptions options = {});
  Fight(const Fight&) = delete;
  Fight& operator=(const Fight&) = delete;
  ~Fight() = default;

  /// Advances the fight by `step_time`: first the input, then the boss and its barbs, the player, and the collisions.
  /// You can keep stepping after the outcome is decided, but nobody is hurt any more.
  void step(const Controls& controls = {});

  void snapshot(Snapshot& into) const;
  /// Restores a snapshot, but keeps the newest charts. It clears the cues, so that no sound is played twice.
  void restore(const Snapshot& snapshot);
  /// Reloads edited sheets. Call it between steps. `compare` tells you beforehand whether it will work.
  stance::Result<stance::Changes> reload(Charts charts);

  const Player& player() const { return player_; }
  const Boss& boss() const { return boss_; }
  std::span<const Barb> barbs() const { return barbs_; }
  /// Gives access to the collision boxes, so that they can be drawn.
  const stance::kit::Collisions& collisions() const { return collisions_; }
  /// Returns the cues of the last step.
  std::span<const Cue> cues() const { return cues_; }
  /// Returns a fighter's last few changes of state, oldest first. Its `machine.states()` gives the active states.
  std::span<const Change> changes(Actor fighter) const;

  std::int64_t steps() const { return progress_.steps; }
  double seconds() const { return static_cast<double>(progress_.steps) * step_time; }
  bool autoplay() const { return options_.autoplay; }
  bool hard() const { return options_.hard && charts_.hard_boss.has_value(); }
  Outcome outcome() const { return progress_.outcome; }
  /// Seconds since the outcome was decided.
  double outcome_age() const { return static_cast<double>(progress_.steps_since_outcome) * step_time; }

  // These functions are for the fighters, the barbs and the tests.
  Player& player() { return player_; }
  Boss& boss() { return boss_; }
  Bot& bot() { return bot_; }
  std::span<Barb> barbs() { return barbs_; }
  stance::kit::Collisions& collisions() { return collisions_; }
  void add_cue(const Cue& cue) { cues_.push_back(cue); }
  void add_barb(Vec2 position);
  const stance::Reporter& reporter() const { return options_.report; }

 private:
  const stance::Chart<Boss>& boss_chart() const;
  stance::Result<stance::Changes> reload_machines();
  stance::MachineOptions next_machine();
  void keep_changes(Fighter& fighter, std::vector<Change>& changes);
  void step_barbs();
  void place_barb_boxes();
  void decide();

  Charts charts_;
  FightOptions options_;
  stance::kit::Collisions collisions_;
  Player player_;
  Boss boss_;
  Bot bot_{.fight = this};
  std::vector<Barb> barbs_;
  std::vector<stance::kit::BoxHandle> barb_boxes_;
  std::vector<Cue> cues_;
  Progress progress_;
  int reloads_ = 0;
};

}  // namespace duel

// One fight, from its start to its outcome. It draws nothing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rules/barb.hpp"
#include "rules/boss.hpp"
#include "rules/pilot.hpp"
#include "rules/player.hpp"
#include "stance/save.hpp"
#include "stance/tracer.hpp"

namespace duel {

struct Charts {
  stance::Chart<Player> player;
  stance::Chart<Boss> boss;
  stance::Chart<Barb> barb;
  stance::Chart<Pilot> autoplay;
};

/// Builds the charts from a folder with the sheets `boss`, `barb` and `autoplay`.
stance::Result<Charts> load_charts(const std::filesystem::path& sheets);
/// The same, for a folder that has been read already.
stance::Result<Charts> load_charts(const stance::Result<stance::Draft>& draft);
stance::Result<Charts> build_charts(const stance::Draft& sheets);

/// How the sheets differ, or why a fight cannot go from one set of charts to the other.
stance::Result<stance::Changes> compare(const Charts& running, const Charts& edited);

/// Prints each different diagnostic once, on standard error.
stance::Reporter print_once();

struct FightOptions {
  std::uint64_t seed = 0;
  bool autoplay = false;      ///< A chart holds the controls, and those given to `step` are ignored.
  stance::Reporter report{};  ///< Told of a sheet's mistakes at run time. By default, `print_once`.
  std::optional<stance::Tracer> tracer{};
};

/// If both fall in one step, the boss has won.
enum class Outcome { undecided, player_won, boss_won };

/// A fighter entered a state.
struct Change {
  std::int64_t step = 0;
  std::string from;
  std::string to;
};

/// It cannot be copied or moved: to restart, make a new one.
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
  /// The fight between two steps. Only the fight that it was taken of can restore it.
  struct Snapshot {
    Player::Snapshot player;
    Boss::Snapshot boss;
    Pilot pilot;
    std::vector<Barb> barbs;
    Progress progress;
    int reloads = 0;
  };

  explicit Fight(Charts charts, FightOptions options = {});
  Fight(const Fight&) = delete;
  Fight& operator=(const Fight&) = delete;
  ~Fight() = default;

  /// Advances by `step_time`: input, the boss and its barbs, the player, then collisions. After the outcome the fight
  /// can go on stepping, and nobody is hurt.
  void step(const Controls& controls = {});

  void snapshot(Snapshot& into) const;
  /// Keeps the newest charts. Leaves no cues, so that nothing is heard twice.
  void restore(const Snapshot& snapshot);
  /// Swaps in edited sheets, between steps. `compare` says beforehand whether it will work.
  stance::Result<stance::Changes> reload(Charts charts);

  const Player& player() const { return player_; }
  const Boss& boss() const { return boss_; }
  std::span<const Barb> barbs() const { return barbs_; }
  /// To draw the boxes.
  const stance::kit::Collisions& collisions() const { return collisions_; }
  /// What happened during the last step.
  std::span<const Cue> cues() const { return cues_; }
  /// A fighter's last few changes of state, oldest first. Its `machine.states()` are the active ones.
  std::span<const Change> changes(Actor fighter) const;

  std::int64_t steps() const { return progress_.steps; }
  double seconds() const { return static_cast<double>(progress_.steps) * step_time; }
  bool autoplay() const { return options_.autoplay; }
  Outcome outcome() const { return progress_.outcome; }
  /// Seconds since the outcome was decided.
  double outcome_age() const { return static_cast<double>(progress_.steps_since_outcome) * step_time; }

  // For those who take part, and for tests.
  Player& player() { return player_; }
  Boss& boss() { return boss_; }
  stance::kit::Collisions& collisions() { return collisions_; }
  void add_cue(const Cue& cue) { cues_.push_back(cue); }
  void add_barb(Vec2 position);
  const stance::Reporter& reporter() const { return options_.report; }

 private:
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
  Pilot pilot_{.fight = this};
  std::vector<Barb> barbs_;
  std::vector<stance::kit::BoxHandle> barb_boxes_;
  std::vector<Cue> cues_;
  Progress progress_;
  int reloads_ = 0;
};

}  // namespace duel

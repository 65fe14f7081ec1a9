#include "rules/fight.hpp"

#include <cstdio>
#include <memory>
#include <set>
#include <string>
#include <utility>

namespace duel {
namespace {

constexpr std::size_t changes_kept = 6;

FightOptions with_reporter(FightOptions options) {
  if (!options.report) options.report = print_once();
  return options;
}

}  // namespace

stance::Reporter print_once() {
  return [printed = std::make_shared<std::set<std::string>>()](const stance::Diagnostic& diagnostic) {
    const auto [text, is_new] = printed->insert(to_string(diagnostic));
    if (is_new) std::fputs(text->c_str(), stderr);
  };
}

Fight::Fight(Charts charts, FightOptions options)
    : charts_(std::move(charts)), options_(with_reporter(std::move(options))), player_(*this), boss_(*this) {
  keep_changes(player_, progress_.player_changes);
  keep_changes(boss_, progress_.boss_changes);
  if (options_.tracer) {
    player_.machine.observe(*options_.tracer, "player");
    boss_.machine.observe(*options_.tracer, "boss");
    if (options_.autoplay) bot_.machine.observe(*options_.tracer, "autoplay");
  }
  player_.machine.start(player_, charts_.player, next_machine());
  boss_.machine.start(boss_, boss_chart(), next_machine());
  bot_.machine.start(bot_, charts_.autoplay, next_machine());
}

void Fight::step(const Controls& controls) {
  ++progress_.steps;
  cues_.clear();
  if (!options_.autoplay) {
    player_.hold(controls);
  } else {
    player_.hold(progress_.outcome == Outcome::undecided ? bot_.step() : Controls{});
  }
  boss_.step();
  step_barbs();
  if (boss_.in_hit_stop) player_.machine.freeze(step_time);
  player_.step();
  if (progress_.outcome == Outcome::undecided) {
    collisions_.run();
    decide();
  } else {
    ++progress_.steps_since_outcome;
  }
}

std::span<const Change> Fight::changes(Actor fighter) const {
  return fighter == Actor::player ? progress_.player_changes : progress_.boss_changes;
}

void Fight::add_barb(Vec2 position) {
  Barb& barb = barbs_.emplace_back(Barb{.position = position, .previous_position = position, .fight = this});
  barb.name = "barb#" + std::to_string(progress_.machines - 2);
  if (options_.tracer) barb.machine.observe(*options_.tracer, barb.name);
  barb.machine.start(barb, charts_.barb, next_machine());
}

const stance::Chart<Boss>& Fight::boss_chart() const {
  return options_.hard && charts_.hard_boss ? *charts_.hard_boss : charts_.boss;
}

stance::MachineOptions Fight::next_machine() {
  return {.rate = steps_per_second, .seed = options_.seed, .stream = progress_.machines++, .report = options_.report};
}

void Fight::keep_changes(Fighter& fighter, std::vector<Change>& changes) {
  fighter.machine.on_change([this, &changes](const stance::Record& record) {
    if (changes.size() == changes_kept) changes.erase(changes.begin());
    changes.push_back({progress_.steps, std::string{record.previous}, std::string{record.state}});
  });
}

void Fight::step_barbs() {
  for (Barb& barb : barbs_) barb.step();
  std::erase_if(barbs_, [](const Barb& barb) { return barb.machine.status() != stance::Status::running; });
  place_barb_boxes();
}

// The barbs do not own their boxes, so that they can be copied. Box n belongs to whichever barb is at index n.
void Fight::place_barb_boxes() {
  while (barb_boxes_.size() < barbs_.size()) {
    const auto slashed = [this, index = barb_boxes_.size()](const stance::kit::Box& /*slash*/) {
      barbs_[index].machine.send(barbs_[index], "Slashed");
      barb_boxes_[index]->enabled = barbs_[index].harmful;
    };
    barb_boxes_.push_back(collisions_.add({.size = Barb::size, .layers = layer::barb, .on_struck = slashed}));
  }
  barb_boxes_.resize(barbs_.size());
  for (std::size_t index = 0; index < barbs_.size(); ++index) {
    const Barb& barb = barbs_[index];
    stance::kit::Box& box = *barb_boxes_[index];
    box.centre = barb.position;
    box.strikes = barb.harmful ? layer::player : 0;
    box.enabled = barb.look != Barb::Look::broken;
  }
}

void Fight::decide() {
  if (boss_.dead()) progress_.outcome = Outcome::player_won;
  if (player_.dead()) progress_.outcome = Outcome::boss_won;
}

}  // namespace duel

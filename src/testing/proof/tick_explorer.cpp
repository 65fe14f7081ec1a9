#include "testing/proof/tick_explorer.hpp"

#include <algorithm>

#include "world/tick.hpp"

namespace stance::detail {
namespace {

// Such an agent may handle a kept message when it settles for an input, and no move would show that.
bool kept_messages_wait_for_world(const Crowd& crowd) {
  const Program& program = crowd.program();
  return program.has_defer_rules && std::any_of(program.rules.begin(), program.rules.end(), [&](const Rule& rule) {
           constexpr unsigned outside = Effect::reads_time | Effect::reads_world | Effect::reads_clock;
           return rule.phase == Phase::event && program.code.has_effect(rule.guard.code, outside);
         });
}

}  // namespace

TickExplorer::TickExplorer(RepeatableWorld& world, StateCodec& codec, std::vector<Range> inputs,
                           std::vector<const Watch*> watches)
    : repeatable_(world),
      world_(world.world()),
      codec_(codec),
      inputs_(std::move(inputs)),
      watches_(std::move(watches)) {
  world_.interpreter.context.draw_source = &chance_;
  constexpr std::size_t fewest_inputs_worth_it = 3;
  skips_redundant_ =
      inputs_.size() >= fewest_inputs_worth_it &&
      std::none_of(world_.agents.crowds.begin(), world_.agents.crowds.end(), kept_messages_wait_for_world);
  if (!skips_redundant_) return;
  world_.observers().add([this](const Record& record) {
    if (record.type == Record::Type::receive) agent_mail_is_last_ = static_cast<bool>(record.message->sender());
  });
}

bool TickExplorer::explore(std::string_view state, std::int64_t tick, const Visit& visit) {
  state_ = state;
  tick_ = tick;
  sequences_.clear();
  if (!extended_.empty()) extended_ = {};
  settling_acts_ = false;
  if (!run({}, visit)) return false;
  for (std::uint32_t shorter = 0; shorter < sequences_.size(); ++shorter) {
    if (is_redundant(sequences_[shorter])) continue;
    const std::uint64_t used = sequences_[shorter].used;
    for (std::size_t input = 0; input < inputs_.size(); ++input) {
      const std::uint64_t bit = std::uint64_t{1} << input;
      for (std::uint32_t row = inputs_[input].first; row < inputs_[input].end() && (used & bit) == 0; ++row) {
        if (!run({shorter, row, used | bit}, visit)) return false;
      }
    }
  }
  return true;
}

// More inputs after this sequence lead nowhere new if another has the same results with none but its inputs. That
// holds only if later inputs act on nothing before their letters arrive, which the sequences of one input have shown.
bool TickExplorer::is_redundant(const Sequence& sequence) {
  if (sequence.results.empty() || settling_acts_) return false;
  const auto [first, last] = extended_.equal_range(sequence.results);
  if (std::any_of(first, last, [&](const auto& other) { return (other.second & ~sequence.used) == 0; })) return true;
  extended_.emplace(sequence.results, sequence.used);
  return false;
}

bool TickExplorer::run(Sequence sequence, const Visit& visit) {
  rows_.clear();
  for (const Sequence* part = &sequence; part->row != missing; part = &sequences_[part->shorter])
    rows_.push_back(part->row);
  std::reverse(rows_.begin(), rows_.end());

  bool ends_with_inputs = skips_redundant_;
  chance_.begin();
  do {
    run_tick();
    ends_with_inputs = ends_with_inputs && !agent_mail_is_last_ && has_agents_of_start();
    const std::uint32_t result = visit();
    if (result == missing) return false;
    if (ends_with_inputs) sequence.results += static_cast<char32_t>(result);
  } while (chance_.advance());

  std::u32string& results = sequence.results;
  std::sort(results.begin(), results.end());
  results.erase(ends_with_inputs ? std::unique(results.begin(), results.end()) : results.begin(), results.end());
  if (rows_.size() < inputs_.size()) sequences_.push_back(std::move(sequence));
  return true;
}

void TickExplorer::run_tick() {
  agent_mail_is_last_ = false;
  if (tick_ == 0) {
    repeatable_.restart(0, more_inputs_);
    codec_.forget_population();
    for (const Watch* watch : watches_) add_watch(world_, *watch);
  } else {
    codec_.decode(state_, tick_ - 1);
    step(world_, more_inputs_);
  }
}

bool TickExplorer::has_agents_of_start() const {
  const AgentDirectory& directory = world_.agents.directory;
  return world_.requests.empty() && population_at_start_ == std::pair{directory.last_id(), directory.everyone().size()};
}

void TickExplorer::send_inputs() {
  population_at_start_ = {world_.agents.directory.last_id(), world_.agents.directory.everyone().size()};
  const std::uint64_t moves = world_.interpreter.moves_taken();
  for (const std::uint32_t row : rows_) run_input_row(world_, *world_.drafts.back(), row, 0);
  settling_acts_ = settling_acts_ || moves != world_.interpreter.moves_taken();
}

}  // namespace stance::detail

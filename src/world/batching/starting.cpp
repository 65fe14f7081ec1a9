// Starts the agents of a large row of the agents table in blocks.
#include <algorithm>

#include "world/batching/scheduler.hpp"

namespace stance::detail {
namespace {

// A block starts on a whole strip, so the rows may begin a little way into it.
Block block_of(Crowd& crowd, Range& rows) {
  const auto first = static_cast<std::uint32_t>(rows.first - rows.first % strip_rows);
  rows.first -= first;
  const Block::Clocks clocks = crowd.clocks().is_shared() ? Block::Clocks::shared : Block::Clocks::differing;
  return {crowd.agent(first, nullptr), &crowd.ids()[first], round_up_to_strips(rows.end()), clocks};
}

}  // namespace

bool BatchScheduler::can_start_in_blocks(const Program& program) const {
  const Observers& observers = world_.observers;
  // Program::ticks_in_order does not take account of these rules.
  const std::span<const Rule> first_rules = program.rules_of(0, Phase::enter);
  const auto reaches_others = [&](const Rule& rule) {
    return program.code.has_effect(rule.actions, Effect::changes_world | Effect::changes_clock);
  };
  return !is_off() && !program.ticks_in_order && std::none_of(first_rules.begin(), first_rules.end(), reaches_others) &&
         !observers.want_without_tracers(Record::Type::spawn) &&
         (observers.tracers().empty() || traced_.is_selective());
}

void BatchScheduler::prepare_to_start(const Program& program) {
  prepare(first_worker());
  starting_ = std::make_unique<ChartAnalysis>(program);
}

void BatchScheduler::give_variables(Crowd& crowd, Range rows, const BlockStart& start) {
  for (const AgentId id : crowd.ids().subspan(rows.first, rows.count)) directory_.locate(id)->status = Status::running;
  const Block block = block_of(crowd, rows);
  first_worker().interpreter().give_variables(block, *starting_, {.rows = rows}, start);
}

void BatchScheduler::start(Crowd& crowd, Range rows) {
  constexpr std::size_t most_commands = 100'000;
  BlockInterpreter& interpreter = first_worker().interpreter();
  const Block block = block_of(crowd, rows);
  const BlockTask task{.rows = rows, .command_limit = most_commands};
  for (const auto& [row, status] : interpreter.start(block, *starting_, task).ended) {
    AgentLocation& location = *directory_.locate(block.ids[row]);
    location.status = status;
    if (StateBuckets* own = buckets(location.crowd)) own->stepped(location.row, status);
  }
  run_commands();
}

}  // namespace stance::detail

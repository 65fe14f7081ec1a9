#include "world/mail/letter_block.hpp"

#include <algorithm>

#include "world/world_runtime.hpp"

namespace stance::detail {
namespace {

bool can_read_in_blocks(WorldRuntime& world, const StateBuckets* buckets) {
  const Observers& observers = world.observers();
  return buckets != nullptr && buckets->analysis().reads_mail_in_blocks && buckets->crowd().kept().empty() &&
         !world.agents.sees_others && !world.stats.halted &&
         (observers.tracers().empty() || world.traced.is_selective()) &&
         !observers.want_without_tracers(buckets->analysis().moves_on_mail ? Record::Type::change
                                                                           : Record::Type::receive);
}

}  // namespace

std::uint8_t& LetterBlock::place_of(AgentId id) {
  auto place = static_cast<std::uint8_t>(id.number * 0x9E3779B1U >> 24U);
  while (places_[place] != 0 && ids_[places_[place] - 1U] != id) ++place;
  return places_[place];
}

// Takes letters for as long as they go to different running agents of one crowd. Returns its buckets, or null.
StateBuckets* LetterBlock::collect(WorldRuntime& world, std::span<const Letter> letters) {
  const AgentDirectory& directory = world.agents.directory;
  const auto locate = [&](const Letter& letter) { return letter.to_group ? nullptr : directory.locate({letter.to}); };
  const AgentLocation* const first = locate(letters[0]);
  StateBuckets* const buckets = first != nullptr ? world.batches.buckets(first->crowd) : nullptr;
  count_ = 0;
  if (!can_read_in_blocks(world, buckets)) return nullptr;
  places_ = {};
  for (const Letter& letter : letters) {
    const AgentLocation* const location = locate(letter);
    if (location == nullptr || location->status != Status::running || location->crowd != first->crowd ||
        (letter.generation != 0 && world.mail.is_cancelled(letter)) ||
        (world.traced.is_selective() && (world.traced.contains({letter.to}) || world.traced.contains(letter.sender))))
      break;
    std::uint8_t& place = place_of({letter.to});
    if (place != 0) break;
    buckets->prefetch_row(rows_[count_] = location->row, buckets->analysis().mail_touches);
    ids_[count_] = {letter.to};
    messages_[count_] = world.mail.open(letter);
    place = static_cast<std::uint8_t>(++count_);
  }
  return buckets;
}

// Returns false if some command could halt the world, or let the game see an agent, before the last letter's turn.
bool LetterBlock::sort_commands(const WorldRuntime& world) {
  order_.clear();
  std::uint64_t pending = world.mail.pending();
  for (std::uint32_t index = 0; index < commands_->size(); ++index) {
    const Command& command = (*commands_)[index];
    if (const auto* post = std::get_if<command::Post>(&command.action)) {
      pending += post->mail->group ? world.agents.directory.everyone().size() : 1;
    } else if (!std::holds_alternative<command::Call>(command.action) &&
               !std::holds_alternative<command::Cancel>(command.action)) {
      return false;
    }
    const bool is_in_step = index < count_ && ids_[index] == command.agent;
    order_.emplace_back(is_in_step ? index : place_of(command.agent) - 1U, index);
  }
  if (!std::is_sorted(order_.begin(), order_.end())) std::sort(order_.begin(), order_.end());
  return pending <= world.options.max_letters;
}

LetterBlock::Run LetterBlock::try_to_handle(WorldRuntime& world, std::span<const Letter> letters) {
  constexpr std::size_t fewest_letters = 12;
  constexpr std::size_t most_commands = 4096;
  StateBuckets* const buckets = letters.size() < fewest_letters ? nullptr : collect(world, letters);
  if (buckets == nullptr || count_ < fewest_letters) return {std::min(letters.size(), fewest_letters), false};

  const ChartAnalysis& analysis = buckets->analysis();
  BlockInterpreter& interpreter = world.batches.prepared_interpreter();
  const Block block = copies_.gather(buckets->crowd(), std::span{rows_}.first(count_), analysis.mail_touches,
                                     std::span{ids_}.first(count_));
  const BlockTask task{.rows = {0, static_cast<std::uint32_t>(count_)}, .command_limit = most_commands};
  const BlockOutcome& outcome = interpreter.receive(block, analysis, task, messages_);
  commands_ = &interpreter.commands;
  if (!sort_commands(world)) {
    commands_->clear();
    return {count_, false};
  }

  copies_.scatter(analysis.mail_writes);
  // Only a move, a timer or an end can change when an agent must next tick.
  const Mask changed = block.program().timers.empty() ? outcome.movers : Mask{task.rows};
  changed.for_each([&](std::size_t row) { buckets->stepped(rows_[row], Status::running); });
  for (const auto& [row, status] : outcome.ended)
    buckets->stepped(rows_[row], world.agents.directory.locate(ids_[row])->status = status);
  next_letter_ = next_command_ = 0;
  return {count_, true};
}

void LetterBlock::finish_letter(WorldRuntime& world) {
  for (; next_command_ < order_.size() && order_[next_command_].first == next_letter_; ++next_command_)
    world.execute((*commands_)[order_[next_command_].second]);
  if (++next_letter_ == count_) commands_->clear();
}

}  // namespace stance::detail

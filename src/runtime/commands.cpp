#include "runtime/commands.hpp"

#include <algorithm>
#include <memory>

#include "base/exact_floats.hpp"

namespace stance::detail {

command::ChangeClock command::ChangeClock::freeze(double seconds, std::string_view name) {
  const ExactFloats exact;
  return {Kind::freeze, static_cast<float>(seconds), name};
}

command::ChangeClock command::ChangeClock::set_timescale(double scale, std::string_view name) {
  const ExactFloats exact;
  return {Kind::set_timescale, static_cast<float>(scale), name};
}

void CommandBuffer::clear() {
  commands_.clear();
  diagnostics_.clear();
  block_ = used_ = listed_agents_ = 0;
}

template <class T>
std::span<T> CommandBuffer::copy(std::span<const T> items) {
  static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 8);
  if (items.empty()) return {};
  const std::size_t bytes = (items.size_bytes() + 7) / 8 * 8;
  for (; block_ < blocks_.size() && used_ + bytes > blocks_[block_].size(); ++block_) used_ = 0;
  if (block_ == blocks_.size()) blocks_.emplace_back(std::max<std::size_t>(bytes, 16'384));
  T* const first = static_cast<T*>(static_cast<void*>(blocks_[block_].data() + std::exchange(used_, used_ + bytes)));
  return {first, std::uninitialized_copy(items.begin(), items.end(), first)};
}

void CommandBuffer::copy_borrowed(Command& command) {
  const auto copy_record = [&](command::Notify& notify) {
    // A record's paths and names point into the chart, so only its speech and its arguments are copied.
    Record& record = copy(std::span{notify.record, 1})[0];
    record.text = {copy(std::span<const char>{record.text}).data(), record.text.size()};
    record.args = copy(record.args);
    notify.record = &record;
  };
  const auto copy_raised = [&](command::FinishTick& finish) {
    const std::span<IncomingMessage> raised = copy(finish.raised);
    for (IncomingMessage& message : raised) {
      if (message.payload != nullptr) message.payload = copy(std::span{message.payload, 1}).data();
    }
    finish.raised = raised;
  };
  std::visit(Overloaded{
                 [&](command::Call& call) { call.arguments = copy(call.arguments); },
                 [&](command::Report& report) { report.diagnostic = &diagnostics_.emplace_back(*report.diagnostic); },
                 [&](command::Post& post) {
                   post.arguments = copy(std::span{post.arguments, post.mail->arguments.count}).data();
                 },
                 [&](command::AskSpawn& spawn) { spawn.values = copy(spawn.values); },
                 [&](command::NotifyOfChanges& notify) {
                   notify.changes = copy(notify.changes);
                   listed_agents_ += notify.changes.size();
                 },
                 copy_raised,
                 [&](command::Start& start) {
                   start = {copy(std::span{start.owner, 1}).data(), start.entry, copy(start.starts)};
                 },
                 copy_record,
                 [](auto& /*borrows_nothing*/) {},
             },
             command.action);
}

}  // namespace stance::detail

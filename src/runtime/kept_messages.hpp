// The messages that an agent has deferred, and will handle when something wants them.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "base/owned_events.hpp"
#include "runtime/clock.hpp"
#include "runtime/commands.hpp"

namespace stance::detail {

struct KeptMessage {
  /// Looking at a hook does not tell whether it wants a message, so it is asked once after each change of state. Saves
  /// hold these numbers.
  enum class Hooks : std::uint8_t {
    not_asked,
    declined,  // Only a row can take the message before the next change of state.
    deferred,  // Nothing can take it before then.
  };

  std::shared_ptr<const OwnedEvents> events;
  AgentId sender{};
  Type type = Type::unknown;
  Word value = 0;
  std::optional<Payload> payload{};
  double until = never;  // on the agent's clock
  Hooks hooks = Hooks::not_asked;

  static KeptMessage of(const IncomingMessage& message, std::shared_ptr<const OwnedEvents> events, double until) {
    return {std::move(events),
            message.sender,
            message.type,
            message.value,
            message.payload != nullptr ? std::optional{*message.payload} : std::nullopt,
            until};
  }

  /// A message that has expired stays in its list until the agent next settles, but counts as dropped.
  bool has_expired(double now) const { return now > until + slack; }

  IncomingMessage open() const {
    return {events->events(), events->keys(), sender, type, value, payload ? &*payload : nullptr};
  }
};

/// The oldest is first.
using KeptMessages = std::vector<KeptMessage>;

inline void drop_expired(KeptMessages& messages, double now) {
  std::erase_if(messages, [&](const KeptMessage& message) { return message.has_expired(now); });
}

/// Shares the copies of recent sets of events, so that keeping a message seldom allocates.
class EventCopies {
 public:
  std::shared_ptr<const OwnedEvents> copy(std::span<const Event> events) {
    constexpr std::size_t most = 64;
    const auto is_same = [](const Event& a, const Event& b) { return a == b && text_of(a) == text_of(b); };
    for (const std::shared_ptr<const OwnedEvents>& known : copies_) {
      if (std::equal(events.begin(), events.end(), known->events().begin(), known->events().end(), is_same))
        return known;
    }
    if (copies_.size() == most) copies_.clear();
    return copies_.emplace_back(std::make_shared<const OwnedEvents>(events));
  }

 private:
  std::vector<std::shared_ptr<const OwnedEvents>> copies_;
};

}  // namespace stance::detail

// How a world sends and delivers mail.
#pragma once

#include "world/world_runtime.hpp"

namespace stance::detail {

/// Posts mail that a chart's `send` made.
void post_mail(WorldRuntime& world, AgentId sender, const command::Post& post);
/// Posts mail from C++.
void send_mail(WorldRuntime& world, const Recipient& to, std::span<const Event> events, const SendOptions& options);

void deliver_due_mail(WorldRuntime& world);
/// Withdraws the undelivered letters of `sender` that have this set of events.
void cancel_mail(WorldRuntime& world, AgentId sender, std::uint64_t set);

}  // namespace stance::detail

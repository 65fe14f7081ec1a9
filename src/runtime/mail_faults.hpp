// What worlds and machines say when mail gets out of hand.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/execution_context.hpp"

namespace stance::detail {

/// Such as "'Ping' from 'bob'".
std::string describe_letter(std::span<const Event> events, AgentId sender, const Host& host);

/// `outcome` is such as "the world halted".
Diagnostic mail_storm(std::string_view outcome, std::int64_t tick, std::size_t limit, const std::string& last_letter,
                      const Place& origin);
Diagnostic endless_answers(std::int64_t tick, const std::string& waiting_letter);

}  // namespace stance::detail

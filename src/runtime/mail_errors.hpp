// The messages with which worlds and machines report too much mail.
#pragma once

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "runtime/commands.hpp"

namespace stance::detail {

/// Such as "'Ping' from 'bob'".
inline std::string describe_letter(std::span<const Event> events, AgentId sender, const Host& host) {
  return quoted(to_text(events)) + " from " + (sender ? quoted(host.name_of(sender)) : "the game");
}

/// `outcome` is such as "the world halted".
inline Diagnostic too_many_letters(std::string_view outcome, std::int64_t tick, std::size_t limit,
                                   const std::string& last_letter, const Place& origin) {
  return diagnose(Severity::error, {{}, origin}, {},
                  "mail storm: " + std::string{outcome} + " at tick " + std::to_string(tick) + " with more than " +
                      with_commas(limit) + " letters undelivered (the limit max_letters); the last was " + last_letter);
}

inline Diagnostic too_many_rounds(std::int64_t tick, const std::string& waiting_letter) {
  return diagnose(Severity::warning, {}, {},
                  "at tick " + std::to_string(tick) + ", mail was still being answered after " +
                      std::to_string(limits::mail_rounds) + " rounds, so " + waiting_letter +
                      " waits for the next tick; give a reply a delay with 'after'");
}

}  // namespace stance::detail

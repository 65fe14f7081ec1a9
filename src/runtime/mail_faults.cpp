#include "runtime/mail_faults.hpp"

namespace stance::detail {

std::string describe_letter(std::span<const Event> events, AgentId sender, const Host& host) {
  std::string name;
  host.append_name(sender, name);
  return quoted(to_text(events)) + " from " + (sender ? quoted(name) : "the game");
}

Diagnostic mail_storm(std::string_view outcome, std::int64_t tick, std::size_t limit, const std::string& last_letter,
                      const Place& origin) {
  return diagnose(Severity::error, {{}, origin}, {},
                  "mail storm: " + std::string{outcome} + " at tick " + std::to_string(tick) + " with more than " +
                      with_commas(limit) + " letters undelivered (the limit max_letters); the last was " + last_letter);
}

Diagnostic endless_answers(std::int64_t tick, const std::string& waiting_letter) {
  return diagnose(Severity::warning, {}, {},
                  "at tick " + std::to_string(tick) + ", mail was still being answered after " +
                      std::to_string(limits::mail_rounds) + " rounds, so " + waiting_letter +
                      " waits for the next tick; give a reply a delay with 'after'");
}

}  // namespace stance::detail

// How a world sends and delivers mail.
#include <algorithm>

#include "world/simulation.hpp"

namespace stance::detail {

void Simulation::post(const Code& code, const Mailing& mailing, AgentId sender, AgentId to, float seconds, Word value) {
  Letter letter{};
  letter.to_group = mailing.group != missing;
  letter.to = letter.to_group ? roster_.group_number(code.names[mailing.group].key) : to.number;
  letter.sender = sender;
  letter.value = value;
  letter.type = static_cast<std::uint32_t>(mailing.type) & 7U;
  letter.signal = post_.signal_number(mailing.signal.events(), mailing.signal.sequence()) & Letter::max_signal;
  post(letter, seconds, mailing.origin);
}

void Simulation::post(Letter letter, float seconds, const Place& origin) {
  if (halted_) return;
  letter.weight = letter.to_group ? std::max(roster_.group(letter.to).size(), 1U) : 1;
  post_.post(letter, clock().delay(seconds));
  if (post_.pending() <= options_.max_letters) return;
  halted_ = true;
  report_to(options_.report,
            diagnose(Severity::error, {{}, origin}, {},
                     "mail storm: the world halted at tick " + std::to_string(clock().tick) + " with more than " +
                         with_commas(options_.max_letters) +
                         " letters undelivered (the limit max_letters); the last was " + describe(letter)));
}

std::string Simulation::describe(const Letter& letter) const {
  std::string sender;
  append_name(letter.sender, sender);
  return quoted(to_text(post_.signal(letter).events())) + " from " + (letter.sender ? quoted(sender) : "the game");
}

void Simulation::deliver_due_mail() {
  for (int round = 0; round < limits::mail_rounds && post_.has_due_mail() && !halted_; ++round) {
    post_.run_round([&](const Letter& letter) {
      if (!halted_) deliver(letter);
    });
  }
  if (!post_.has_due_mail() || halted_) return;
  const Letter* left = post_.postpone();
  // Agents that talk in circles do so on every tick, and one warning says it all.
  if (left == nullptr || std::exchange(warned_of_rounds_, true)) return;
  report_to(options_.report,
            diagnose(Severity::warning, {}, {},
                     "at tick " + std::to_string(clock().tick) + ", mail was still being answered after " +
                         std::to_string(limits::mail_rounds) + " rounds, so " + describe(*left) +
                         " waits for the next tick; give a reply a delay with 'after'"));
}

void Simulation::deliver(const Letter& letter) {
  const Signal& signal = post_.signal(letter);
  const Arrival arrival{signal.events(), signal.keys(), letter.sender, static_cast<Type>(letter.type), letter.value};
  const auto hand_to = [&](AgentId id) {
    if (!select_running(id)) return false;
    ++delivered_;
    stepper_.receive(arrival);
    return true;
  };
  if (!letter.to_group) {
    if (!hand_to({letter.to})) ++undeliverable_;
    return;
  }
  roster_.group(letter.to).for_each([&](AgentId id) {
    if (id != letter.sender) hand_to(id);
    return !halted_;
  });
}

}  // namespace stance::detail

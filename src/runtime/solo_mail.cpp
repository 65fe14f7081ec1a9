// A machine keeps its mail to itself, and hands the rest to the game.
#include <algorithm>
#include <utility>

#include "runtime/machine_runtime.hpp"
#include "runtime/mail_faults.hpp"
#include "runtime/values.hpp"

namespace stance::detail {

// A machine knows no other agent, so each name that its chart uses gets an id that stands in for it, counting down
// from the largest. The machine itself goes by its chart's name, as the agent of a world of one does.
AgentId MachineRuntime::find(const CastName& name) const {
  if (name.key == hash_name(life_.program().name)) return life_.options().id;
  return {missing - static_cast<std::uint32_t>(life_.program().vocabulary->cast.place(name.key))};
}

std::string_view MachineRuntime::stand_in_name(AgentId agent) const {
  const std::vector<std::string>& names = life_.program().vocabulary->cast.names();
  const std::uint32_t place = missing - agent.number;
  return place < names.size() ? std::string_view{names[place]} : std::string_view{};
}

void MachineRuntime::append_name(AgentId agent, std::string& text) const {
  const std::string_view name = agent == life_.options().id ? life_.program().name : stand_in_name(agent);
  if (name.empty()) text += agent ? "#" + std::to_string(agent.number) : "none";
  text += name;
}

void MachineRuntime::call_later(const Native& /*function*/, AgentId /*agent*/, std::span<const Value> /*arguments*/) {
  fail("a Machine needs a chart with an owner");
}

void MachineRuntime::post(const Code& code, const Mailing& mailing, AgentId sender, AgentId to, float seconds,
                          Word value) {
  const Signal& signal = mailing.signal;
  if (mailing.group == missing && to == life_.options().id) {
    const std::uint32_t number = life_.signals.number(signal.with_label(), signal.sequence());
    return keep({.signal = number, .sender = sender, .type = mailing.type, .value = value}, seconds, mailing.origin);
  }
  const Payload payload = to_payload(mailing.type, value);
  const Recipient recipient = mailing.group == missing ? Recipient{to} : Recipient{code.names[mailing.group].text};
  pass_on(recipient, {signal.events(), sender, payload}, seconds);
}

void MachineRuntime::post(const Recipient& to, std::span<const Event> events, const SendOptions& options) {
  if (to.name.empty() ? to.id == life_.options().id : same_name(to.name, life_.program().name)) {
    return keep_from_code(events, options);
  }
  pass_on(to, {events, options.from, options.with}, options.after);
}

void MachineRuntime::keep_from_code(std::span<const Event> events, const SendOptions& options) {
  const std::uint32_t number = life_.signals.number(events, sequence_key(events));
  keep({.signal = number, .sender = options.from, .payload = options.with}, static_cast<float>(options.after.count),
       {});
}

void MachineRuntime::keep(Letter letter, float seconds, const Place& origin) {
  if (life_.status != Status::running) return;
  const Clock& clock = turn().clock;
  letter.due = clock.now + static_cast<double>(clock.delay(seconds));
  const auto later = std::upper_bound(life_.letters.begin(), life_.letters.end(), letter.due,
                                      [](double due, const Letter& other) { return due < other.due; });
  life_.letters.insert(later, letter);
  if (life_.letters.size() <= life_.options().max_letters) return;
  life_.status = Status::stopped;
  report(mail_storm(quoted(life_.program().name) + " was stopped", clock.tick, life_.options().max_letters,
                    describe_letter(life_.signals[letter.signal].events(), letter.sender, *this), origin));
}

void MachineRuntime::pass_on(const Recipient& to, const Message& message, Seconds after) {
  const std::string_view name = to.name.empty() ? stand_in_name(to.id) : to.name;
  if (life_.options().post && (to.id || !name.empty())) {
    return life_.options().post(name.empty() ? to : Recipient{name}, message, after);
  }
  std::string recipient{to.name};
  if (recipient.empty()) append_name(to.id, recipient);
  report(diagnose(Severity::warning, {}, {},
                  describe_letter(message.events(), message.sender(), *this) + " to " + quoted(recipient) +
                      " is undeliverable" + (life_.options().post ? "" : ": this machine's options have no 'post'")));
}

template <class Matches>
void MachineRuntime::withdraw(Matches matches) {
  const auto postponed_end = life_.letters.begin() + static_cast<std::ptrdiff_t>(life_.postponed);
  life_.postponed -= static_cast<std::size_t>(std::count_if(life_.letters.begin(), postponed_end, matches));
  std::erase_if(life_.letters, matches);
  for (Letter& letter : round_) letter.withdrawn = letter.withdrawn || matches(letter);
}

void MachineRuntime::cancel(AgentId sender, std::uint64_t set) {
  withdraw([&](const Letter& letter) { return letter.sender == sender && life_.signals[letter.signal].set() == set; });
}

void MachineRuntime::cancel_any(std::uint64_t set) {
  withdraw([&](const Letter& letter) { return life_.signals[letter.signal].set() == set; });
}

void MachineRuntime::deliver_due_mail() {
  const Clock& clock = turn().clock;
  for (int round = 0; life_.letters.size() > life_.postponed && life_.status == Status::running; ++round) {
    const auto first = life_.letters.begin() + static_cast<std::ptrdiff_t>(life_.postponed);
    const auto last =
        std::find_if(first, life_.letters.end(), [&](const Letter& letter) { return !reached(clock.now, letter.due); });
    if (first == last) return;
    if (round == limits::mail_rounds) {
      life_.postponed += static_cast<std::size_t>(last - first);
      if (std::exchange(life_.warned_of_rounds, true)) return;
      return report(
          endless_answers(clock.tick, describe_letter(life_.signals[first->signal].events(), first->sender, *this)));
    }
    round_.assign(first, last);
    life_.letters.erase(first, last);
    for (const Letter& letter : round_) {
      if (letter.withdrawn || life_.status != Status::running) continue;
      stepper_.receive(life_.arrival(letter));
    }
    round_.clear();
  }
}

}  // namespace stance::detail

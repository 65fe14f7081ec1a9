// How a world sends and delivers mail.
#include <algorithm>
#include <utility>

#include "runtime/mail_faults.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

void WorldRuntime::post(const Code& code, const Mailing& mailing, AgentId sender, AgentId to, float seconds,
                        Word value) {
  Letter letter{};
  letter.to_group = mailing.group != missing;
  letter.to = letter.to_group ? roster_.group_number(code.names[mailing.group].key) : to.number;
  letter.sender = sender;
  letter.value = value;
  letter.type = static_cast<std::uint32_t>(mailing.type) & 7U;
  letter.signal = post_.signals().number(mailing.signal.with_label(), mailing.signal.sequence()) & Letter::max_signal;
  post(letter, seconds, mailing.origin);
}

void WorldRuntime::post(const Recipient& to, std::span<const Event> events, const SendOptions& options) {
  if (tally_.halted) return;
  const AgentId agent = to.name.empty() ? to.id : roster_.find(to.name);
  const std::uint32_t group = agent || to.name.empty() ? missing : roster_.find_group(to.name);
  if (!agent && !to.name.empty() && group == missing) {
    return_to_sender(to.name, events, options.from);
    return;
  }
  Letter letter{};
  letter.to_group = group != missing;
  letter.to = letter.to_group ? group : agent.number;
  letter.sender = options.from;
  if (data_of(options.with).type != nullptr) {
    letter.type = static_cast<std::uint32_t>(Type::object);
    letter.value = post_.enclose(options.with);
  }
  letter.signal = post_.signals().number(events, sequence_key(events)) & Letter::max_signal;
  post(letter, static_cast<float>(options.after.count), {});
}

// A game may well go on writing to an agent that it has removed, so the warnings stop. They go by the tally, which a
// snapshot holds, so that a restored world warns as the first did.
void WorldRuntime::return_to_sender(std::string_view name, std::span<const Event> events, AgentId sender) {
  constexpr std::uint64_t most_warnings = 20;
  if (++tally_.undeliverable > most_warnings) return;
  report(diagnose(Severity::warning, {}, {},
                  describe_letter(events, sender, *this) + " is undeliverable: no agent or group is called " +
                      quoted(name) + Suggestion{name}.consider("all").consider_all(roster_.names()).text()));
}

void WorldRuntime::post(Letter letter, float seconds, const Place& origin) {
  if (tally_.halted) return;
  letter.weight = letter.to_group ? std::max(roster_.group(letter.to).size(), 1U) : 1;
  post_.post(letter, clock().delay(seconds));
  if (post_.pending() <= options_.max_letters) return;
  tally_.halted = true;
  const std::string last = describe_letter(post_.signal(letter).events(), letter.sender, *this);
  report_to(options_.report, mail_storm("the world halted", clock().tick, options_.max_letters, last, origin));
}

void WorldRuntime::deliver_due_mail() {
  for (int round = 0; round < limits::mail_rounds && post_.has_due_mail() && !tally_.halted; ++round) {
    post_.run_round([&](std::span<const Letter> letters, std::size_t next) { prefetch_recipients(letters, next); },
                    [&](const Letter& letter) { return !tally_.halted && deliver(letter); });
  }
  if (!post_.has_due_mail() || tally_.halted) return;
  const Letter* left = post_.postpone();
  // Agents that talk in circles do so on every tick, and one warning says it all.
  if (left == nullptr || std::exchange(tally_.warned_of_rounds, true)) return;
  report_to(options_.report,
            endless_answers(clock().tick, describe_letter(post_.signal(*left).events(), left->sender, *this)));
}

// Mail goes to agents all over a large crowd, so an agent's address, and then its words, are asked for a few letters
// early.
void WorldRuntime::prefetch_recipients(std::span<const Letter> letters, std::size_t next) {
  if (batcher_.is_idle()) return;
  constexpr std::size_t lead = 8;
  for (std::size_t index = next == 0 ? 0 : next + 2 * lead; index <= next + 2 * lead && index < letters.size();
       ++index) {
    roster_.prefetch_address({letters[index].to});
  }
  for (std::size_t index = next == 0 ? 0 : next + lead; index <= next + lead && index < letters.size(); ++index) {
    const Address* address = letters[index].to_group ? nullptr : roster_.address({letters[index].to});
    const Shelves* shelves = address == nullptr || address->row == missing ? nullptr : batcher_.shelves(address->crowd);
    if (shelves != nullptr) shelves->prefetch_for_mail(address->row);
  }
}

// False if the letter must wait.
bool WorldRuntime::deliver(const Letter& letter) {
  const Arrival arrival = post_.arrival(letter);
  const auto hand_to = [&](AgentId id) {
    return with_running(id, [&] {
      ++tally_.delivered;
      stepper_.receive(arrival);
    });
  };
  if (letter.to_group) {
    roster_.group(letter.to).for_each([&](AgentId id) {
      if (id != letter.sender) hand_to(id);
      return !tally_.halted;
    });
  } else if (!hand_to({letter.to})) {
    const Address* address = roster_.address({letter.to});
    if (address != nullptr && address->status == Status::absent) return false;  // it is spawned when this step ends
    ++tally_.undeliverable;
  }
  return true;
}

}  // namespace stance::detail

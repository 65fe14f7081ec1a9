// A machine keeps the mail that it sends to itself, and passes all other mail to the game.
#include <algorithm>

#include "runtime/machine_runtime.hpp"
#include "runtime/mail_errors.hpp"
#include "runtime/message_fields.hpp"
#include "runtime/values.hpp"

namespace stance::detail {

void MachineRuntime::send_from_hook(AgentId sender, const command::Send& send) {
  const Recipient& to = *send.to;
  const bool is_own = to.name.empty() ? to.id == state.id() : is_own_name(hash_name(to.name));
  SendOptions options = *send.options;
  if (const auto fields = check_message(state.program(), send.events, options.with, state.options().payloads, *this))
    options.with = *fields;
  if (is_own) return queue_own_letter(send.events, options);
  pass_to_game(to, {send.events, sender, options.with}, options.after);
}

bool MachineRuntime::execute(const Command& command) {
  std::visit(Overloaded{
                 [&](const command::Send& send) { send_from_hook(command.agent, send); },
                 [&](const command::Post& mail) { post(command.agent, mail); },
                 [&](const command::Cancel& mail) { cancel(mail.set, command.agent); },
                 [&](const command::Report& report) { report_to(state.options().report, *report.diagnostic); },
                 [](const auto& /*other*/) { fail("this command needs a World"); },
             },
             command.action);
  return true;
}

// A machine knows no other agent, so each name that its chart uses gets a placeholder id, counting down from the
// largest. The machine itself has its chart's name, as the agent of a world of one has.
AgentId MachineRuntime::find_agent(const AgentOrGroupName& name) const {
  if (is_own_name(name.key)) return state.id();
  return {missing - static_cast<std::uint32_t>(state.program().world_names->agents.place(name.key))};
}

bool MachineRuntime::is_own_name(std::uint64_t key) const {
  return key == hash_name(state.program().name) || key == hash_name(state.program().sheet_name);
}

std::string_view MachineRuntime::placeholder_name(AgentId agent) const {
  const std::vector<std::string>& names = state.program().world_names->agents.names();
  const std::uint32_t place = missing - agent.number;
  return place < names.size() ? std::string_view{names[place]} : std::string_view{};
}

void MachineRuntime::append_name(AgentId agent, std::string& text) const {
  const std::string_view name = agent == state.id() ? state.program().name : placeholder_name(agent);
  if (name.empty()) text += agent ? "#" + std::to_string(agent.number) : "none";
  text += name;
}

void MachineRuntime::post(AgentId sender, const command::Post& post) {
  const MailTemplate& mail = *post.mail;
  if (!mail.group && post.to == state.id()) {
    const std::uint32_t events = state.mail.event_table.number(mail.events.with_label(), mail.events.sequence());
    const Letter letter =
        mail.field_tags.empty()
            ? Letter{.events = events, .sender = sender, .type = mail.type, .value = post.value}
            : Letter{.events = events, .sender = sender, .payload = fields_payload(mail, post.arguments)};
    return queue_own_letter(letter, post.seconds, mail.origin);
  }
  const Payload payload =
      mail.field_tags.empty() ? to_payload(mail.type, post.value) : fields_payload(mail, post.arguments);
  for (TraceListener* listener : context().observers.listeners()) {
    listener->on_letter(context(), {.kind = LetterReport::Kind::passed_to_game,
                                    .message = {.events = mail.events.events(),
                                                .sender = sender,
                                                .type = mail.type,
                                                .value = post.value,
                                                .payload = mail.field_tags.empty() ? nullptr : &payload},
                                    .to = post.to.number,
                                    .name = mail.group ? std::string_view{mail.group->text} : std::string_view{},
                                    .seconds = post.seconds});
  }
  pass_to_game(mail.group ? Recipient{mail.group->text} : post.to, {mail.events.events(), sender, payload},
               post.seconds);
}

void MachineRuntime::queue_own_letter(std::span<const Event> events, const SendOptions& options) {
  const ExactFloats exact;
  if (state.mail.event_table.has_grown(state.mail.letters.size())) drop_unused_names();
  if (options.after.count > 0) check_payload_has_codec(events, options.with, state.options().payloads, *this);
  const std::uint32_t number = state.mail.event_table.number(events, sequence_key(events));
  queue_own_letter({.events = number, .sender = options.from, .payload = options.with},
                   static_cast<float>(options.after.count), {});
}

void MachineRuntime::queue_own_letter(Letter letter, float seconds, const Place& origin) {
  state.mail.is_used = true;
  if (status() != Status::running) return;
  const Clock& clock = context().clock;
  std::vector<Letter>& letters = state.mail.letters;
  letter.due = clock.now + static_cast<double>(clock.delay(seconds));
  const auto is_before = [](double due, const Letter& other) { return due < other.due; };
  letters.insert(std::upper_bound(letters.begin(), letters.end(), letter.due, is_before), letter);
  for (TraceListener* listener : context().observers.listeners()) {
    listener->on_letter(context(), {.message = state.mail.open(letter),
                                    .to = state.id().number,
                                    .seconds = seconds,
                                    .set = state.mail.event_table[letter.events].set()});
  }
  if (letters.size() <= state.options().max_letters) return;
  status() = Status::stopped;
  report(too_many_letters(quoted(state.program().name) + " was stopped", clock.tick, state.options().max_letters,
                          describe_letter(state.mail.open(letter).events, letter.sender, *this), origin));
}

void MachineRuntime::drop_unused_names() {
  std::vector<bool> is_in_use(state.mail.event_table.end());
  for (const Letter& letter : state.mail.letters) is_in_use[letter.events] = true;
  for (const Letter& letter : round_) is_in_use[letter.events] = true;
  state.mail.event_table.drop_unused(is_in_use);
}

void MachineRuntime::pass_to_game(const Recipient& to, const Message& message, Seconds after) {
  const auto& game = state.options().post;
  const std::string_view name = to.name.empty() ? placeholder_name(to.id) : to.name;
  if (game && (to.id || !name.empty())) return game(name.empty() ? to : Recipient{name}, message, after);
  report(diagnose(Severity::warning, {}, {},
                  describe_letter(message.events(), message.sender(), *this) + " to " +
                      quoted(to.name.empty() ? name_of(to.id) : to.name) + " is undeliverable" +
                      (game ? "" : ": this machine's options have no 'post'")));
}

void MachineRuntime::cancel(std::uint64_t set, std::optional<AgentId> sender) {
  for (TraceListener* listener : context().observers.listeners()) {
    listener->on_cancel(context(), sender.value_or(state.id()), set);
    if (!sender) listener->on_cancel(context(), {}, set);
  }
  MachineState::Mail& mail = state.mail;
  const auto matches = [&](const Letter& letter) {
    return letter.sender == sender.value_or(letter.sender) && mail.event_table[letter.events].set() == set;
  };
  const std::span<const Letter> postponed{mail.letters.data(), mail.postponed};
  mail.postponed -= static_cast<std::size_t>(std::count_if(postponed.begin(), postponed.end(), matches));
  std::erase_if(mail.letters, matches);
  for (Letter& letter : round_) letter.withdrawn = letter.withdrawn || matches(letter);
}

// The letters that are due follow the postponed ones.
std::size_t MachineRuntime::count_due_letters() const {
  const std::span<const Letter> rest = std::span{state.mail.letters}.subspan(state.mail.postponed);
  const auto is_due = [&](const Letter& letter) { return reached(interpreter.context.clock.now, letter.due); };
  return static_cast<std::size_t>(std::find_if_not(rest.begin(), rest.end(), is_due) - rest.begin());
}

bool MachineRuntime::has_due_mail() const { return status() == Status::running && count_due_letters() > 0; }

void MachineRuntime::deliver_round() {
  const auto first = state.mail.letters.begin() + static_cast<std::ptrdiff_t>(state.mail.postponed);
  const auto last = first + static_cast<std::ptrdiff_t>(count_due_letters());
  round_.assign(first, last);
  state.mail.letters.erase(first, last);
  for (const Letter& letter : round_) {
    if (!letter.withdrawn && status() == Status::running) interpreter.receive(state.mail.open(letter));
  }
  round_.clear();
}

void MachineRuntime::postpone_due_mail() {
  const IncomingMessage first = state.mail.open(state.mail.letters[state.mail.postponed]);
  state.mail.postponed += count_due_letters();
  if (std::exchange(state.mail.warned_of_rounds, true)) return;
  report(too_many_rounds(context().clock.tick, describe_letter(first.events, first.sender, *this)));
}

}  // namespace stance::detail

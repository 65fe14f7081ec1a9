#include "world/mail/delivery.hpp"

#include "base/inlining.hpp"
#include "runtime/mail_errors.hpp"
#include "runtime/message_fields.hpp"
#include "runtime/values.hpp"

namespace stance::detail {
namespace {

bool has_tracer(const WorldRuntime& world) { return !world.interpreter.context.observers.tracers().empty(); }

STANCE_NEVER_INLINE void trace_letter(WorldRuntime& world, LetterReport::Kind kind, const Letter& letter,
                                      std::string_view group = {}, float seconds = 0) {
  if (letter.to_group == 0 && !world.traced.contains(letter.sender) && !world.traced.contains({letter.to})) return;
  for (TraceListener* listener : world.observers().tracers()) {
    listener->on_letter(world.interpreter.context, {kind, world.mail.open(letter), letter.to, letter.to_group != 0,
                                                    group, seconds, world.mail.event_table()[letter.events].set()});
  }
}

STANCE_NEVER_INLINE void halt_for_mail(WorldRuntime& world, Letter letter, const Place& origin) {
  world.stats.halted = true;
  const std::string last = describe_letter(world.mail.open(letter).events, letter.sender, world);
  report_to(world.options.report,
            too_many_letters("the world halted", world.clock().tick, world.options.max_letters, last, origin));
}

inline void enqueue(WorldRuntime& world, Letter letter, float seconds, const Place& origin) {
  if (world.stats.halted) return;
  letter.weight = letter.to_group ? std::max(world.agents.directory.groups()[letter.to].size(), 1U) : 1;
  world.mail.post(letter, world.clock().delay(seconds));
  if (world.mail.pending() > world.options.max_letters) halt_for_mail(world, letter, origin);
}

// A game may keep sending to an agent that it has removed, so the warnings stop after a while. They go by a count
// that snapshots hold, so a restored world warns as the first one did.
void report_unknown_recipient(WorldRuntime& world, std::string_view name, std::span<const Event> events,
                              AgentId sender) {
  constexpr std::uint64_t most_warnings = 20;
  if (++world.stats.undeliverable > most_warnings) return;
  const std::string hint = Suggestion{name}.consider("all").consider_all(world.agents.directory.names()).text();
  world.report(diagnose(Severity::warning, {}, {},
                        describe_letter(events, sender, world) + " is undeliverable: no agent or group is called " +
                            quoted(name) + hint));
}

// A letter to a group is checked against the chart of its first member. For an empty one, any chart that has fields
// will do, since a struct must become fields now. It returns those, as check_message does.
std::optional<Payload> check_game_mail(WorldRuntime& world, AgentId agent, std::uint32_t group,
                                       std::span<const Event> events, const SendOptions& options) {
  const AgentDirectory& directory = world.agents.directory;
  const AgentLocation* location = directory.locate(group != missing ? directory.groups()[group].first() : agent);
  const Program* program = location != nullptr ? &world.agents.crowds[location->crowd].program() : nullptr;
  for (std::size_t crowd = 0; program == nullptr && crowd < world.agents.crowds.size(); ++crowd) {
    const Program& any = world.agents.crowds[crowd].program();
    const Type* type =
        any.world_names->field_lists.empty() || events.empty() ? nullptr : any.world_names->type_of(events[0]);
    if (type != nullptr && has_fields(*type)) program = &any;
  }
  std::optional<Payload> fields =
      program != nullptr ? check_message(*program, events, options.with, world.options.payloads, world) : std::nullopt;
  if (options.after.count > 0 && !fields) check_payload_has_codec(events, options.with, world.options.payloads, world);
  return fields;
}

// Posts mail that has fields or a `where`.
STANCE_NEVER_INLINE void post_with_arguments(WorldRuntime& world, AgentId sender, const command::Post& post) {
  const MailTemplate& mail = *post.mail;
  const std::uint32_t events = world.mail.event_table().number(mail.events.with_label(), mail.events.sequence());
  const bool has_payload = !mail.field_tags.empty();
  const auto post_to = [&](std::uint32_t to, bool to_group) {
    if (world.stats.halted) return;
    const Word value = has_payload ? world.mail.store_payload(fields_payload(mail, post.arguments)) : post.value;
    const Letter letter = Letter::make(to, to_group, sender, events, has_payload ? Type::object : mail.type, value);
    if (has_tracer(world))
      trace_letter(world, LetterReport::Kind::sent, letter, to_group ? mail.group->text : "", post.seconds);
    enqueue(world, letter, post.seconds, mail.origin);
  };
  if (mail.readers == nullptr)
    return post_to(mail.group ? world.agents.directory.group_number(mail.group->key) : post.to.number,
                   mail.group.has_value());
  if (world.stats.halted) return;
  const std::span<const Word> readers =
      world.run_query(*mail.readers, {post.arguments, mail.readers->arguments.count}, sender).list;
  const bool is_plain =
      !has_payload && !has_tracer(world) && world.mail.pending() + readers.size() <= world.options.max_letters;
  if (is_plain)
    return world.mail.post_to_others(Letter::make(0, false, sender, events, mail.type, post.value), readers,
                                     world.clock().delay(post.seconds));
  for (const Word reader : readers) {
    if (reader != sender.number) post_to(reader, false);
  }
}

// Returns false unless the letter is for a remote agent, and the game takes such letters.
bool forward_letter(WorldRuntime& world, const Letter& letter) {
  const RemoteAgents::Entry* remote = world.agents.directory.remotes().find(AgentId{letter.to});
  if (remote == nullptr || !world.options.forward) return false;
  trace_letter(world, LetterReport::Kind::forwarded, letter);
  const std::string name = remote->name;  // The game may forget the agent meanwhile.
  const IncomingMessage message = world.mail.open(letter);
  const Payload payload = message.payload != nullptr ? *message.payload : to_payload(message.type, message.value);
  world.options.forward(name, {message.events, message.sender, payload});
  return true;
}

// The mailbox of a world, as run_mail_rounds needs it.
class WorldMailbox {
 public:
  explicit WorldMailbox(WorldRuntime& world) : world_(world), directory_(world.agents.directory) {}

  bool has_due_mail() const { return world_.mail.has_due_mail() && !world_.stats.halted; }

  void deliver_round() {
    world_.mail.run_round([&](std::span<const Letter> letters, std::size_t next) { look_ahead(letters, next); },
                          [&](const Letter& letter) {
                            return run_.is_handled ? finish_letter() : !world_.stats.halted && deliver(letter);
                          });
  }

  // Agents that answer each other without end do so on every tick, so one warning is enough.
  void postpone_due_mail() {
    const Letter* first = world_.mail.postpone();
    if (first == nullptr || std::exchange(world_.stats.warned_of_rounds, true)) return;
    const std::string letter = describe_letter(world_.mail.open(*first).events, first->sender, world_);
    report_to(world_.options.report, too_many_rounds(world_.clock().tick, letter));
  }

 private:
  void look_ahead(std::span<const Letter> letters, std::size_t next) {
    if (world_.batches.is_idle()) return;
    // Mail goes to agents all over a large crowd, so their locations and their slots are fetched into the cache early.
    if (next == 0) {
      for (const Letter& letter : letters) directory_.prefetch_location({letter.to});
    }
    if (run_.letters == 0) start_run(letters.subspan(next));
    --run_.letters;
  }

  void start_run(std::span<const Letter> letters) {
    if (world_.letter_block == nullptr) world_.letter_block = std::make_unique<LetterBlock>();
    run_ = world_.letter_block->try_to_handle(world_, letters);
    for (const Letter& letter : letters.first(run_.is_handled ? 0 : run_.letters)) {
      const AgentLocation* location = letter.to_group ? nullptr : directory_.locate({letter.to});
      if (location == nullptr || location->row == missing) continue;
      if (const StateBuckets* buckets = world_.batches.buckets(location->crowd)) {
        prefetch(&buckets->crowd().ids()[location->row]);
        buckets->prefetch_row(location->row, buckets->analysis().mail_touches);
      }
    }
  }

  bool finish_letter() {
    ++world_.stats.delivered;
    world_.letter_block->finish_letter(world_);
    return true;
  }

  // Returns false if the letter must wait.
  bool deliver(const Letter& letter) {
    const IncomingMessage message = world_.mail.open(letter);
    const auto hand_to = [&](AgentId id) {
      return world_.with_running(
          id,
          [&] {
            ++world_.stats.delivered;
            world_.interpreter.receive(message);
          },
          letter.sender);
    };
    if (letter.to_group) {
      trace_letter(world_, LetterReport::Kind::group_begins, letter);
      const std::uint64_t delivered = world_.stats.delivered;
      directory_.groups()[letter.to].for_each([&](AgentId id) {
        if (id != letter.sender) hand_to(id);
        return !world_.stats.halted;
      });
      if (delivered == world_.stats.delivered) trace_letter(world_, LetterReport::Kind::group_is_empty, letter);
      trace_letter(world_, LetterReport::Kind::group_ends, letter);
    } else if (!hand_to({letter.to})) {
      const AgentLocation* location = directory_.locate({letter.to});
      if (location != nullptr && location->status == Status::absent)
        return false;  // It is spawned when this step ends.
      if (forward_letter(world_, letter)) return true;
      ++world_.stats.undeliverable;
      trace_letter(world_, LetterReport::Kind::undeliverable, letter);
    }
    return true;
  }

  WorldRuntime& world_;
  const AgentDirectory& directory_;
  LetterBlock::Run run_{};  // what is left of it
};

}  // namespace

STANCE_INLINE_ALL void post_mail(WorldRuntime& world, AgentId sender, const command::Post& post) {
  const MailTemplate& mail = *post.mail;
  if (!mail.arguments.empty() || mail.readers != nullptr) return post_with_arguments(world, sender, post);
  const std::uint32_t to = mail.group ? world.agents.directory.group_number(mail.group->key) : post.to.number;
  const std::uint32_t events = world.mail.event_table().number(mail.events.with_label(), mail.events.sequence());
  // The tracer gets a letter of its own, so that the one for the queue is built in place. Copying it slows all mail.
  const auto letter = [&] { return Letter::make(to, mail.group.has_value(), sender, events, mail.type, post.value); };
  if (has_tracer(world)) {
    trace_letter(world, LetterReport::Kind::sent, letter(), mail.group ? mail.group->text : "", post.seconds);
  }
  enqueue(world, letter(), post.seconds, mail.origin);
}

void send_mail(WorldRuntime& world, const Recipient& to, std::span<const Event> events, const SendOptions& options) {
  if (world.stats.halted) return;
  const ExactFloats exact;
  AgentId agent = to.name.empty() ? to.id : world.agents.directory.find(to.name);
  const std::uint32_t group = agent || to.name.empty() ? missing : world.agents.directory.find_group(to.name);
  if (!agent && !to.name.empty() && group == missing) {
    if (world.options.forward) agent = world.agents.directory.find_anywhere(to.name);
    if (!agent) return report_unknown_recipient(world, to.name, events, options.from);
  }
  const std::optional<Payload> fields = check_game_mail(world, agent, group, events, options);
  const auto has_payload = static_cast<bool>(data_of(options.with).type);
  const Letter letter = Letter::make(group != missing ? group : agent.number, group != missing, options.from,
                                     world.mail.event_table().number(events, sequence_key(events)),
                                     has_payload ? Type::object : Type::unknown,
                                     has_payload ? world.mail.store_payload(fields ? *fields : options.with) : 0);
  const auto seconds = static_cast<float>(options.after.count);
  if (has_tracer(world)) trace_letter(world, LetterReport::Kind::sent, letter, to.name, seconds);
  enqueue(world, letter, seconds, {});
}

void cancel_mail(WorldRuntime& world, AgentId sender, std::uint64_t set) {
  for (TraceListener* listener : world.observers().tracers())
    listener->on_cancel(world.interpreter.context, sender, set);
  world.mail.cancel(sender, set);
}

void deliver_due_mail(WorldRuntime& world) {
  WorldMailbox mailbox{world};
  run_mail_rounds(mailbox);
  world.mail.drop_unused_names();
}

}  // namespace stance::detail

#include "testing/proof/state_codec.hpp"

#include "persist/hasher.hpp"
#include "runtime/message_fields.hpp"

namespace stance::detail {
namespace {

bool is_plain_slot(SlotKind kind) {
  switch (kind) {
    case SlotKind::variable:
    case SlotKind::hidden:
    case SlotKind::lanes:
    case SlotKind::history: return true;
    case SlotKind::random_stream:
    case SlotKind::trail_stamps:
    case SlotKind::trail_list:
    case SlotKind::entry_time:
    case SlotKind::timer:
    case SlotKind::locals: break;
  }
  return false;
}

bool has_trail(const Program& program) { return program.trail_stamps != missing || program.trail_list != missing; }

// The first wide value is the random stream, which every agent has.
bool has_times(const Program& program) { return program.schema.wides > 1; }

}  // namespace

StateCodec::StateCodec(WorldRuntime& world, TimeLimits limits)
    : world_(world), limits_(std::move(limits)), events_(world.mail.event_table()) {
  for (const Crowd& crowd : world.agents.crowds) {
    std::vector<const SlotInfo*>& slots = plain_slots_.emplace_back();
    for (const SlotInfo& slot : crowd.program().schema.slots) {
      if (is_plain_slot(slot.kind)) slots.push_back(&slot);
    }
  }
}

bool StateCodec::has_same_population() const {
  if (population_ == missing || !world_.requests.empty()) return false;
  const Population& known = populations_[population_];
  const AgentDirectory& directory = world_.agents.directory;
  return directory.last_id() == known.snapshot.agents.directory.last_id() &&
         directory.everyone().size() == known.ids.size() && known.snapshot.requests.empty();
}

void StateCodec::find_population() {
  const AgentDirectory& directory = world_.agents.directory;
  std::vector<AgentId> ids;
  out_.clear();
  // Requests are left over only in a world that spawns without end, so such populations are not compared.
  out_.number(world_.requests.empty() ? 0 : populations_.size() + 1);
  out_.number(directory.last_id());
  out_.number(directory.spawn_history.series.size());
  for (const AgentDirectory::Series& series : directory.spawn_history.series) {
    out_.number(hash_name(series.name));
    out_.number(series.last_index);
  }
  directory.everyone().for_each([&](AgentId id) {
    ids.push_back(id);
    out_.number(id.number);
    out_.number(directory.newcomer(id).series + 1);
    out_.number(directory.newcomer(id).index);
    return true;
  });
  const auto number = static_cast<std::uint32_t>(populations_.size());
  population_ = population_numbers_.try_emplace(std::string{out_.bytes()}, number).first->second;
  if (population_ != number) return;
  Population& added = populations_.emplace_back();
  added.ids = std::move(ids);
  take_snapshot(world_, added.snapshot);
  bytes_ += bytes_of(added.snapshot) + bytes_of(added.ids) + out_.bytes().size();
}

std::string_view StateCodec::encode() {
  if (!has_same_population()) find_population();
  out_.clear();
  out_.number(population_);
  out_.number(static_cast<std::uint64_t>(limited_tick(world_.clock().tick)));
  for (std::uint32_t index = 0; index < world_.shared.size(); ++index)
    out_.number(portable(world_.shared.info(index).type, world_.shared.word(index)));
  for (const AgentId id : populations_[population_].ids) {
    AgentLocation& location = *world_.agents.directory.locate(id);
    write_agent(world_.agents.crowds[location.crowd].agent(location.row, &location.status), location.crowd);
  }
  write_mail();
  return out_.bytes();
}

void StateCodec::decode(std::string_view state, std::int64_t tick) {
  StateReader in{state};
  if (const std::uint32_t population = in.word(); population != population_ || !has_same_population()) {
    population_ = population;
    restore_snapshot(world_, populations_[population].snapshot, {});
  }
  in.number();  // Skips the limited tick, which only tells states apart. The caller gives the real one.
  Clock& clock = world_.interpreter.context.clock;
  clock.tick = tick;
  clock.now = static_cast<double>(tick);
  world_.stats = {};
  for (Crowd& crowd : world_.agents.crowds) crowd.clocks().set_all(AgentClock::like(clock));
  for (std::uint32_t index = 0; index < world_.shared.size(); ++index) world_.shared.word(index) = in.word();
  for (const AgentId id : populations_[population_].ids) {
    AgentLocation& location = *world_.agents.directory.locate(id);
    Agent agent = world_.agents.crowds[location.crowd].agent(location.row, &location.status);
    read_agent(agent, location.crowd, in);
  }
  read_mail(in);
}

void StateCodec::write_agent(const Agent& agent, std::size_t crowd) {
  const Program& program = *agent.program;
  out_.number(static_cast<std::uint64_t>(*agent.status));
  for (const SlotInfo* info : plain_slots_[crowd]) {
    for (Slot slot = info->slot; slot < info->slot + info->size; ++slot) out_.number(portable(info->type, agent[slot]));
  }
  if (!agent.running()) return;
  write_clock(agent, limits_.charts[crowd]);
  if (has_times(program)) write_times(agent, limits_.charts[crowd]);
  if (has_trail(program)) {
    list_trail(agent, trail_);
    out_.number(trail_.size());
    for (const StateIndex position : trail_) out_.number(position);
  }
  if (!program.has_defer_rules) return;
  for (const KeptMessage& message : *agent.kept) {
    if (message.has_expired(agent.clock->now)) continue;
    out_.number(1);
    write_message(message.open());
    out_.time(message.until - agent.clock->now);
  }
  out_.number(0);
}

void StateCodec::read_agent(Agent& agent, std::size_t crowd, StateReader& in) {
  const Program& program = *agent.program;
  if (const auto status = static_cast<Status>(in.number()); std::exchange(*agent.status, status) != status)
    world_.store_view.reset();
  for (const SlotInfo* info : plain_slots_[crowd]) {
    for (Slot slot = info->slot; slot < info->slot + info->size; ++slot) agent[slot] = in.word();
  }
  if (!agent.running()) return;
  read_clock(agent, in);
  if (has_times(program)) read_times(agent, in);
  if (has_trail(program)) {
    list_trail(agent, trail_);
    for (const StateIndex position : trail_) remove_from_trail(agent, position);
    for (std::uint64_t left = in.number(); left > 0; --left) add_to_trail(agent, in.word());
  }
  if (!program.has_defer_rules) return;
  agent.kept->clear();
  while (in.number() != 0) {
    agent.kept->push_back(read_message(in));
    agent.kept->back().until = agent.clock->now + in.time();
  }
}

// The agent's own time matters only to an input that reads `elapsed`, where the global state keeps no entry time.
void StateCodec::write_clock(const Agent& agent, const TimeLimits::Chart& limits) {
  const AgentClock& clock = *agent.clock;
  const Clock& host = world_.clock();
  const bool needs_time = limits.lasted[0] > 0 && agent.info(0).entry_time == missing;
  const bool is_usual = !needs_time && clock.timescale == 1 && clock.dt == host.dt && !clock.is_frozen(host);
  out_.number(is_usual ? 0 : 1);
  if (is_usual) return;
  out_.time(needs_time ? clock.now : 0);
  out_.time(clock.is_frozen(host) ? clock.frozen_until - host.now : 0);
  for (const float value : {clock.timescale, clock.dt}) out_.number(portable(Type::real, word_of(value)));
}

void StateCodec::read_clock(Agent& agent, StateReader& in) {
  if (in.number() == 0) return;
  world_.own_clock(agent) = {in.time(), world_.clock().now + in.time(), as_real(in.word()), as_real(in.word())};
}

void StateCodec::write_times(const Agent& agent, const TimeLimits::Chart& limits) {
  const Program& program = *agent.program;
  agent.for_each_active(0, [&](StateIndex state) {
    if (agent.info(state).entry_time == missing) return;
    const double lasted = agent.lasted(state);
    out_.time(smaller(lasted, limits.lasted[state]));
    program.for_each_timer(state, [&](const Timer& timer, const Rule& rule) {
      out_.time(larger(agent.time(timer.mark) - lasted, -limits.overdue[rule.timer]));
      if (timer.length != missing) out_.time(agent.time(timer.length));
    });
  });
}

void StateCodec::read_times(const Agent& agent, StateReader& in) {
  agent.for_each_active(0, [&](StateIndex state) {
    if (agent.info(state).entry_time == missing) return;
    const double lasted = in.time();
    agent.set_time(agent.info(state).entry_time, agent.clock->now - lasted);
    agent.program->for_each_timer(state, [&](const Timer& timer, const Rule& /*rule*/) {
      agent.set_time(timer.mark, lasted + in.time());
      if (timer.length != missing) agent.set_time(timer.length, in.time());
    });
  });
}

void StateCodec::write_message(const IncomingMessage& message) {
  const std::uint32_t events = events_.number(message.events, sequence_key(message.events));
  if (events >= event_copies_.size()) event_copies_.resize(events + 1);
  if (event_copies_[events] == nullptr) event_copies_[events] = std::make_shared<OwnedEvents>(message.events);
  out_.number(events);
  out_.number(message.sender.number);
  out_.number(static_cast<std::uint64_t>(message.type));
  const std::optional<MessageFields> fields =
      message.payload != nullptr ? message.payload->get<MessageFields>() : std::nullopt;
  out_.number(fields ? fields->used_tags().size() : 0);
  if (!fields) return out_.number(portable(message.type, message.value));
  for (std::size_t index = 0; index < fields->used_tags().size(); ++index) {
    out_.number(fields->tags[index]);
    out_.number(fields->values[index]);
  }
}

KeptMessage StateCodec::read_message(StateReader& in) {
  KeptMessage message{event_copies_[in.word()], {in.word()}, static_cast<Type>(in.word())};
  const std::uint32_t count = in.word();
  if (count == 0) {
    message.value = in.word();
    return message;
  }
  MessageFields fields;
  for (std::size_t index = 0; index < count; ++index) {
    fields.tags[index] = in.word();
    fields.values[index] = in.word();
  }
  message.payload = fields;
  return message;
}

void StateCodec::write_mail() {
  if (world_.mail.pending() > 0) {
    world_.mail.for_each([&](const Letter& letter, std::int64_t wait) {
      out_.number(letter.weight);
      out_.number(static_cast<std::uint64_t>(wait - postponed_wait));
      out_.number(letter.to_group);
      out_.number(letter.to_group != 0 ? world_.agents.directory.groups().key(letter.to) : letter.to);
      write_message(world_.mail.open(letter, true));
    });
  }
  out_.number(0);
}

void StateCodec::read_mail(StateReader& in) {
  MailQueue& mail = world_.mail;
  if (mail.pending() > 0) mail.clear();
  for (std::uint32_t weight = in.word(); weight > 0; weight = in.word()) {
    const std::int64_t wait = static_cast<std::int64_t>(in.number()) + postponed_wait;
    const bool to_group = in.number() != 0;
    const std::uint32_t to = to_group ? world_.agents.directory.group_number(in.number()) : in.word();
    const KeptMessage message = read_message(in);
    const std::uint32_t events = mail.event_table().number(message.events->with_label(), message.events->sequence());
    Letter letter = Letter::make(to, to_group, message.sender, events, message.type,
                                 message.payload ? mail.store_payload(*message.payload) : message.value);
    letter.weight = weight;
    mail.post(letter, wait);
  }
}

}  // namespace stance::detail

#include "persist/recording_writer.hpp"

#include <algorithm>

namespace stance::detail {

namespace {

EntryKind kind_of(const Command& command) {
  const auto* go = std::get_if<command::Go>(&command.action);
  const auto* remove = std::get_if<command::Remove>(&command.action);
  if (go != nullptr && go->history) return EntryKind::resume;
  if (remove != nullptr && remove->exits == Exits::run) return EntryKind::remove_with_exits;
  if (is_one_of<command::Update>(command)) return EntryKind::update;
  if (is_one_of<command::SetShared>(command)) return EntryKind::set_shared;
  if (is_one_of<command::SpawnRow>(command)) return EntryKind::spawn_row;
  if (is_one_of<command::Remote>(command)) return EntryKind::remote;
  if (is_one_of<command::Extract>(command)) return EntryKind::extract;
  if (is_one_of<command::Insert>(command)) return EntryKind::insert;
  if (const auto* change = std::get_if<command::ChangeClock>(&command.action))
    return change->kind == command::ChangeClock::Kind::freeze ? EntryKind::freeze : EntryKind::set_timescale;
  return is_one_of<command::Back>(command) ? EntryKind::back : static_cast<EntryKind>(command.action.index());
}

}  // namespace

RecordingWriter::RecordingWriter(Run& run, const RecordingOptions& options)
    : run_(run), options_(options), start_(run.clock()), mail_(run.payload_types()) {
  out.flag(options.agents);
}

void RecordingWriter::write_kind(EntryKind kind) {
  if (kind > EntryKind::check) out.require_version(2);
  out.number(static_cast<std::uint64_t>(kind));
}

void RecordingWriter::write_direct_changes() {
  Facts values = direct_values();
  for_each_difference(known_values, values, [&](const Fact* /*before*/, const Fact* fact) {
    if (fact == nullptr) return;
    write_kind(EntryKind::write);
    out.number(fact->agent().number);
    out.name(run_.agent(fact->agent()).program->variables()[fact->topic()].name);
    out.number(fact->value);
  });
  known_values = std::move(values);
}

void RecordingWriter::note_effects_of(const Command& command) {
  const auto* set = std::get_if<command::Set>(&command.action);
  if (set == nullptr) {
    known_values = direct_values();
    return;
  }
  const Agent agent = run_.agent(command.agent);
  const SlotInfo* variable = agent.program == nullptr ? nullptr : agent.program->find_variable(*set->variable);
  if (variable == nullptr) return;
  const std::uint64_t key = Fact::key_of(agent.id, variable->slot);
  const auto fact = std::partition_point(known_values.begin(), known_values.end(),
                                         [&](const Fact& other) { return other.key < key; });
  if (fact != known_values.end() && fact->key == key) fact->value = agent.get(*variable);
}

void RecordingWriter::write_keyframe() {
  const Result<Save> save = run_.save();
  for (const Diagnostic& error : save.diagnostics()) errors_.error(Place{}, error.message);
  write_kind(EntryKind::restore);
  out.blob(save ? save.value().bytes() : "");
  if (save) out.require_version(version_of(save.value()));
  known_values.clear();
  write_direct_changes();
  write_check();
}

void RecordingWriter::write_check() {
  checked_tick_ = run_.clock().tick;
  write_kind(EntryKind::check);
  out.fixed(run_.hash());
  if (!options_.agents) return;
  const std::size_t known_texts = collector_.texts().size();
  Facts facts = collector_.collect(run_);
  out.names({collector_.texts().begin() + static_cast<std::ptrdiff_t>(known_texts), collector_.texts().end()});
  AgentId agent;
  for_each_difference(facts_, facts, [&](const Fact* before, const Fact* after) {
    const Fact& fact = after != nullptr ? *after : *before;
    out.number(std::uint64_t{fact.topic()} + 1);
    out.number(fact.agent().number - std::exchange(agent, fact.agent()).number);
    out.number(after != nullptr ? std::uint64_t{fact.value} + 1 : 0);
  });
  out.number(0);
  facts_ = std::move(facts);
}

void RecordingWriter::write(const Command& command) {
  const auto write_subject = [&](AgentId agent, std::string_view name) {
    out.number(agent.number);
    out.name(name);
  };
  const auto write_mail = [&](std::span<const Event> events, const SendOptions& options) {
    out.fixed(std::bit_cast<std::uint64_t>(options.after.count));
    mail_.write({.events = events, .sender = command.agent, .payload = &options.with}, out, errors_);
  };
  write_kind(kind_of(command));
  std::visit(Overloaded{
                 [&](const command::Send& send) {
                   write_subject(send.to->id, send.to->name);
                   write_mail(send.events, *send.options);
                 },
                 [&](const command::Cancel& cancel) {
                   write_subject({}, {});
                   write_mail(cancel.events, {});
                 },
                 [&](const command::Go& go) {
                   write_subject(command.agent, go.state->name());
                   if (go.history) out.number(static_cast<std::uint64_t>(*go.history));
                 },
                 [&](const command::Set& set) {
                   write_subject(command.agent, set.variable->name());
                   write_value(*set.value, out);
                 },
                 [&](const command::SetShared& set) {
                   write_subject({}, set.variable->name());
                   write_value(*set.value, out);
                 },
                 [&](const command::SpawnRow& spawn) {
                   write_subject({}, spawn.row);
                   write_spawn_options(*spawn.options, out);
                 },
                 [&](const command::ChangeClock& change) {
                   write_subject(command.agent, change.name);
                   out.number(portable(Type::real, std::bit_cast<Word>(change.amount)));
                 },
                 [&](const command::Spawn& spawn) { write_subject({}, spawn.arguments->name); },
                 [&](const command::Remove& /*remove*/) { write_subject(command.agent, {}); },
                 [&](const command::Join& join) { write_subject(command.agent, join.group); },
                 [&](const command::Leave& leave) { write_subject(command.agent, leave.group); },
                 [&](const command::RunInput& run) {
                   write_subject({}, {});
                   const Input& input = *run.input;
                   for (const std::string_view cell : {input.agent, input.event, input.value, input.action})
                     out.name(cell);
                 },
                 [&](const command::Remote& remote) { write_subject({}, remote.name); },
                 [&](const command::Extract& extract) {
                   out.number(extract.agents.size());
                   for (const AgentId id : extract.agents) out.number(id.number);
                 },
                 [&](const command::Insert& insert) { out.blob(insert.save->bytes()); },
                 [&](const command::Update& update) { out.fixed(std::bit_cast<std::uint64_t>(update.dt)); },
                 [](const auto& /*has_only_a_kind*/) {},
             },
             command.action);
}

void RecordingWriter::end() {
  if (std::exchange(has_ended, true)) return;
  write_direct_changes();
  write_check();
}

void RecordingWriter::warn_of_end() {
  errors_.warning({}, "the recording ends on tick " + std::to_string(checked_tick_) + ", where the charts changed");
}

Result<Save> RecordingWriter::finish(SaveKind kind) {
  end();
  return finish_save(kind, start_, out, errors_);
}

}  // namespace stance::detail

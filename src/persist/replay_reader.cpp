#include "persist/replay_reader.hpp"

#include "stance/detail/floats.hpp"

namespace stance::detail {

ReplayReader::ReplayReader(Run& run, Save recording, SaveKind kind, double rate)
    : run_(run),
      recording_(std::move(recording)),
      in_(recording_, kind, rate, errors_),
      mail_(run.payload_types()),
      has_facts_(in_.flag()) {}

std::vector<Diagnostic> ReplayReader::begin() {
  if (in_.expect(in_.number() == static_cast<std::uint64_t>(EntryKind::restore), "it does not start with a save"))
    run_restore();
  if (in_.failed()) {
    in_.finish();
  } else {
    run_to_check();
  }
  return started_ ? std::vector<Diagnostic>{} : errors_.sorted();
}

bool ReplayReader::step() {
  stepped_ = false;
  while (!stepped_ && !divergence && !in_.at_end()) run_to_check();
  return stepped_ && !divergence;
}

void ReplayReader::run_to_check() {
  while (!in_.failed()) {
    const auto kind = static_cast<EntryKind>(in_.number());
    if (kind == EntryKind::check) {
      check();
      break;
    }
    if (kind == EntryKind::write) {
      run_write();
    } else if (in_.expect(accepts(kind), "an entry is of an unknown kind") && !in_.failed()) {
      run_entry(kind);
    }
  }
  if (in_.failed() && !in_.finish()) divergence = divergence_in(run_, errors_.sorted().front().message);
}

void ReplayReader::run_restore() {
  const Result<Save> save = Save::from_bytes(std::string{in_.blob()});
  const Result<Changes> restored = save ? restore(save.value()) : Result<Changes>{save.diagnostics()};
  for (const Diagnostic& diagnostic : restored.diagnostics()) {
    if (diagnostic.severity == Severity::error) in_.refuse(diagnostic.message);
  }
  started_ = started_ || static_cast<bool>(restored);
}

void ReplayReader::run_write() {
  const AgentId id{in_.word()};
  const std::string_view name = in_.name();
  const Word value = in_.word();
  const Program* program = run_.agent(id).program;
  const SlotInfo* variable = program == nullptr ? nullptr : program->find_variable(name);
  // If the variable does not exist, the next check reports that.
  if (variable != nullptr) write(id, *variable, variable->type == Type::boolean && value > 1 ? 1 : value);
}

void ReplayReader::check() {
  const std::uint64_t hash = in_.fixed();
  if (has_facts_) read_facts();
  if (in_.failed() || hash == run_.hash()) return;
  Facts facts;
  for (const auto& [key, value] : expected_) facts.push_back({key, value});
  divergence = collector_.explain(has_facts_ ? facts : collector_.collect(run_), run_);
}

void ReplayReader::read_facts() {
  for (const std::string& text : in_.names()) collector_.number(text);
  AgentId agent;
  while (const std::uint32_t topic = in_.index(collector_.texts().size() + 1)) {
    agent.number += in_.word();
    const std::uint64_t key = Fact::key_of(agent, topic - 1);
    if (const std::uint64_t value = in_.number(std::uint64_t{missing} + 1); value > 0) {
      expected_[key] = static_cast<Word>(value - 1);
    } else {
      expected_.erase(key);
    }
  }
}

void ReplayReader::run_entry(EntryKind kind) {
  stepped_ = stepped_ || kind == EntryKind::step || kind == EntryKind::update;
  if (kind == EntryKind::step) return submit({{}, command::Step{}});
  if (kind == EntryKind::deliver) return submit({{}, command::Deliver{}});
  if (kind == EntryKind::back) return submit({{}, command::Back{}});
  if (kind == EntryKind::restore) return run_restore();
  if (kind == EntryKind::extract) return extract();
  if (kind == EntryKind::insert) return insert();
  if (kind == EntryKind::update) {
    const auto dt = std::bit_cast<double>(in_.fixed());
    if (in_.expect(is_finite(dt) && dt >= 0, "a tick has no valid length")) submit({{}, command::Update{dt}});
    return;
  }
  const AgentId agent{in_.word()};
  const std::string_view text = in_.name();
  const Name name{text};
  if (kind == EntryKind::go) submit({agent, command::Go{&name}});
  if (kind == EntryKind::resume) submit({agent, command::Go{&name, in_.enumerator(History::shallow)}});
  if (kind == EntryKind::remove) submit({agent, command::Remove{Exits::skip}});
  if (kind == EntryKind::remove_with_exits) submit({agent, command::Remove{Exits::run}});
  if (kind == EntryKind::join) submit({agent, command::Join{text}});
  if (kind == EntryKind::leave) submit({agent, command::Leave{text}});
  if (AgentId ignored; kind == EntryKind::remote) submit({{}, command::Remote{text, &ignored}});
  if (kind == EntryKind::spawn) spawn(text);
  if (kind == EntryKind::send || kind == EntryKind::cancel)
    run_mail(kind, text.empty() ? Recipient{agent} : Recipient{text});
  if (kind == EntryKind::set || kind == EntryKind::set_shared) {
    const Value value = read_value(in_);
    submit(kind == EntryKind::set ? Command{agent, command::Set{&name, &value}}
                                  : Command{{}, command::SetShared{&name, &value}});
  }
  if (kind == EntryKind::freeze || kind == EntryKind::set_timescale) {
    using Kind = command::ChangeClock::Kind;
    const auto amount = std::bit_cast<float>(in_.word());
    submit({agent, command::ChangeClock{kind == EntryKind::freeze ? Kind::freeze : Kind::set_timescale, amount, text}});
  }
  if (kind == EntryKind::spawn_row) {
    const SpawnOptions options = read_spawn_options(in_);
    AgentId ignored;
    submit({{}, command::SpawnRow{text, &options, &ignored}});
  }
  if (kind == EntryKind::input) {
    const Input input{in_.name(), in_.name(), in_.name(), in_.name()};
    Result<> ignored;  // An input that was refused in the recording is refused again.
    submit({{}, command::RunInput{&input, &ignored}});
  }
}

void ReplayReader::run_mail(EntryKind kind, const Recipient& to) {
  const auto after = std::bit_cast<double>(in_.fixed());
  const IncomingMessage message = mail_.read(in_);
  if (in_.failed()) return;
  if (kind == EntryKind::cancel)
    return submit({message.sender, command::Cancel{set_key(message.events), message.events}});
  const SendOptions options{
      .after = after, .with = message.payload != nullptr ? *message.payload : Payload{}, .from = message.sender};
  submit({message.sender, command::Send{&to, message.events, &options}});
}

}  // namespace stance::detail

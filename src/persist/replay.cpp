// Replays a recording: it gives a world the recorded commands, and compares its state with each recorded check.
#include <bit>
#include <map>
#include <utility>

#include "persist/command_format.hpp"
#include "persist/facts.hpp"
#include "stance/replay.hpp"
#include "world/loading.hpp"
#include "world/population.hpp"

namespace stance {
namespace detail {

class ReplayReader {
 public:
  ReplayReader(World& world, Save recording, std::vector<Role> roles)
      : world_(world),
        runtime_(runtime_of(world)),
        recording_(std::move(recording)),
        roles_(std::move(roles)),
        in_(recording_, SaveKind::recording, world.rate(), errors_),
        mail_(runtime_.options.payloads),
        has_facts_(in_.flag()) {}

  /// Restores the recording's first save. Returns the errors if the recording is refused.
  std::vector<Diagnostic> begin() {
    if (in_.expect(in_.number() == static_cast<std::uint64_t>(EntryKind::restore), "it does not start with a save"))
      restore();
    if (in_.failed()) {
      in_.finish();
    } else {
      run_to_check();
    }
    return started_ ? std::vector<Diagnostic>{} : errors_.sorted();
  }

  bool step() {
    stepped_ = false;
    while (!stepped_ && !divergence && !in_.at_end()) run_to_check();
    return stepped_ && !divergence;
  }

  std::optional<Divergence> divergence;

 private:
  void run_to_check() {
    while (!in_.failed()) {
      const auto kind = static_cast<EntryKind>(in_.number());
      if (kind == EntryKind::check) {
        check();
        break;
      }
      if (kind == EntryKind::write) {
        run_write();
      } else if (in_.expect(kind <= EntryKind::restore, "an entry is of an unknown kind") && !in_.failed()) {
        run_entry(kind);
      }
    }
    if (in_.failed() && !in_.finish()) divergence = divergence_in(runtime_, errors_.sorted().front().message);
  }

  void restore() {
    const Result<Save> save = Save::from_bytes(std::string{in_.blob()});
    const Result<Changes> restored = save ? world_.restore(save.value(), roles_) : Result<Changes>{save.diagnostics()};
    for (const Diagnostic& diagnostic : restored.diagnostics()) {
      if (diagnostic.severity == Severity::error) in_.refuse(diagnostic.message);
    }
    started_ = started_ || static_cast<bool>(restored);
  }

  void run_write() {
    const AgentId id{in_.word()};
    const std::string_view name = in_.name();
    const Word value = in_.word();
    const Program* program = runtime_.agents.agent(id).program;
    const SlotInfo* variable = program == nullptr ? nullptr : program->find_variable(name);
    // If the variable does not exist, the next check reports that.
    if (variable == nullptr) return;
    write_variable(runtime_, id, variable->slot, variable->type == Type::boolean && value > 1 ? 1 : value);
  }

  void check() {
    const std::uint64_t hash = in_.fixed();
    if (has_facts_) read_facts();
    if (in_.failed() || hash == world_.hash()) return;
    Facts facts;
    for (const auto& [key, value] : expected_) facts.push_back({key, value});
    divergence = collector_.explain(has_facts_ ? facts : collector_.collect(runtime_), runtime_);
  }

  void read_facts() {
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

  void run_entry(EntryKind kind) {
    stepped_ = stepped_ || kind == EntryKind::step;
    if (kind == EntryKind::step) return submit({}, command::Step{});
    if (kind == EntryKind::deliver) return submit({}, command::Deliver{});
    if (kind == EntryKind::restore) return restore();
    const AgentId agent{in_.word()};
    const std::string_view text = in_.name();
    const Name name{text};
    if (kind == EntryKind::go) submit(agent, command::Go{&name});
    if (kind == EntryKind::remove) submit(agent, command::Remove{});
    if (kind == EntryKind::join) submit(agent, command::Join{text});
    if (kind == EntryKind::leave) submit(agent, command::Leave{text});
    if (kind == EntryKind::spawn) spawn(text);
    if (kind == EntryKind::send || kind == EntryKind::cancel)
      run_mail(kind, text.empty() ? Recipient{agent} : Recipient{text});
    if (kind == EntryKind::set) {
      const Value value = read_value(in_);
      submit(agent, command::Set{&name, &value});
    }
    // The result is ignored, because an input that was refused in the recording is refused again.
    if (kind == EntryKind::input) static_cast<void>(world_.input({in_.name(), in_.name(), in_.name(), in_.name()}));
  }

  void submit(AgentId agent, const auto& action) { runtime_.submit({agent, action}); }

  void run_mail(EntryKind kind, const Recipient& to) {
    const auto after = std::bit_cast<double>(in_.fixed());
    const IncomingMessage message = mail_.read(in_);
    if (in_.failed()) return;
    if (kind == EntryKind::cancel)
      return submit(message.sender, command::Cancel{set_key(message.events), message.events});
    const SendOptions options{
        .after = after, .with = message.payload != nullptr ? *message.payload : Payload{}, .from = message.sender};
    submit(message.sender, command::Send{&to, message.events, &options});
  }

  void spawn(std::string_view name) {
    const std::string_view chart = in_.name();
    std::int64_t earlier_of_name = in_.word();
    SpawnOptions options{in_.name()};
    for (std::uint32_t left = in_.count(3); left > 0; --left) options.starts.push_back({in_.name(), read_value(in_)});
    std::shared_ptr<const Program> program;
    for (const Crowd& crowd : runtime_.agents.crowds) {
      if (same_name(crowd.program().name, chart) && earlier_of_name-- >= 0) program = crowd.shared_program();
    }
    const OwnerFor* owner_for = program == nullptr ? nullptr : find_owner_for(roles_, *program);
    if (program == nullptr || (program->has_owner && owner_for == nullptr)) {
      in_.refuse("the recording spawns an agent of the chart " + quoted(chart) + "; give the Replay a Role for it");
    }
    if (in_.failed()) return;
    void* owner = owner_for != nullptr ? (*owner_for)({runtime_.agents.directory.last_id() + 1}) : nullptr;
    for (std::uint32_t left = in_.count(2); left > 0; --left) {
      const SlotInfo* variable = program->find_variable(in_.name());
      const Word word = in_.word();
      if (variable != nullptr && variable->setter) variable->setter({.owner = owner, .word = word});
    }
    const command::SpawnArguments arguments{program, owner, name, options};
    AgentId id;
    submit({}, command::Spawn{&arguments, &id});
  }

  World& world_;
  WorldRuntime& runtime_;
  Save recording_;
  std::vector<Role> roles_;
  Diagnostics errors_;
  SaveReader in_;
  MailFormat mail_;
  bool has_facts_;
  bool started_ = false;
  bool stepped_ = false;
  FactCollector collector_;
  std::map<std::uint64_t, Word> expected_;
};

}  // namespace detail

Result<Replay> Replay::start(World& world, const Save& recording, std::vector<Role> roles) {
  auto reader = std::make_unique<detail::ReplayReader>(world, recording, std::move(roles));
  if (std::vector<Diagnostic> errors = reader->begin(); !errors.empty()) return Result<Replay>{std::move(errors)};
  return Result<Replay>{Replay{std::move(reader)}};
}

Replay::Replay(std::unique_ptr<detail::ReplayReader> reader) : reader_(std::move(reader)) {}
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

bool Replay::step() { return reader_->step(); }
const std::optional<Divergence>& Replay::divergence() const { return reader_->divergence; }

}  // namespace stance

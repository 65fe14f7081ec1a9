// Does again what a recording says the game did, and compares the results.
#include <bit>
#include <map>
#include <utility>

#include "persist/census.hpp"
#include "persist/mail_format.hpp"
#include "persist/recording.hpp"
#include "stance/replay.hpp"
#include "world/roles.hpp"

namespace stance {
namespace detail {

class Playback {
 public:
  Playback(World& world, Save recording, std::vector<Role> roles)
      : world_(world),
        runtime_(runtime_of(world)),
        recording_(std::move(recording)),
        roles_(std::move(roles)),
        in_(recording_, SaveKind::recording, world.rate(), errors_),
        mail_(runtime_.options().payloads),
        has_facts_(in_.flag()) {}

  /// What refuses the recording, if anything does.
  std::vector<Diagnostic> begin() {
    if (in_.expect(in_.number() == static_cast<std::uint64_t>(Deed::Kind::restore), "it does not start with a save"))
      restore();
    if (in_.failed()) {
      in_.finish();
    } else {
      play_to_check();
    }
    return started_ ? std::vector<Diagnostic>{} : errors_.sorted();
  }

  bool step() {
    stepped_ = false;
    while (!stepped_ && !divergence && !in_.at_end()) play_to_check();
    return stepped_ && !divergence;
  }

  std::optional<Divergence> divergence;

 private:
  void play_to_check() {
    while (!in_.failed()) {
      const std::uint64_t kind = in_.number();
      if (kind == static_cast<std::uint64_t>(Mark::check)) {
        check();
        break;
      }
      if (kind == static_cast<std::uint64_t>(Mark::write)) {
        write();
      } else if (in_.expect(kind <= static_cast<std::uint64_t>(Deed::Kind::restore),
                            "an entry is of an unknown kind") &&
                 !in_.failed()) {
        play(static_cast<Deed::Kind>(kind));
      }
    }
    if (!in_.failed() || in_.finish()) return;
    divergence = {.tick = world_.tick(),
                  .message = "tick " + std::to_string(world_.tick()) + ": " + errors_.sorted().front().message};
  }

  void restore() {
    const Result<Save> save = Save::from_bytes(std::string{in_.blob()});
    const Result<Changes> restored = save ? world_.restore(save.value(), roles_) : Result<Changes>{save.diagnostics()};
    for (const Diagnostic& diagnostic : restored.diagnostics()) {
      if (diagnostic.severity == Severity::error) in_.refuse(diagnostic.message);
    }
    started_ = started_ || static_cast<bool>(restored);
  }

  void write() {
    const AgentId id{in_.word()};
    const std::string_view name = in_.name();
    const Word value = in_.word();
    const Program* program = runtime_.agent(id).program;
    const Symbol* symbol = program == nullptr ? nullptr : program->symbols.find(name);
    // If there is none, the next check says so.
    if (symbol == nullptr || symbol->kind != Symbol::Kind::variable) return;
    runtime_.write(id, symbol->index, symbol->type == Type::boolean && value > 1 ? 1 : value);
  }

  void check() {
    const std::uint64_t hash = in_.fixed();
    if (has_facts_) read_facts();
    if (in_.failed() || hash == world_.hash()) return;
    Facts facts;
    for (const auto& [key, value] : expected_) facts.push_back({key, value});
    divergence = census_.explain(has_facts_ ? facts : census_.take(runtime_), runtime_);
  }

  void read_facts() {
    for (const std::string& text : in_.names()) census_.number(text);
    AgentId agent;
    while (const std::uint32_t topic = in_.index(census_.texts().size() + 1)) {
      agent.number += in_.word();
      const std::uint64_t key = Fact::key_of(agent, topic - 1);
      if (const std::uint64_t value = in_.number(std::uint64_t{missing} + 1); value > 0) {
        expected_[key] = static_cast<Word>(value - 1);
      } else {
        expected_.erase(key);
      }
    }
  }

  Value read_value() {
    switch (in_.index(std::variant_size_v<Value>)) {
      case 0: return static_cast<std::int32_t>(in_.word());
      case 1: return std::bit_cast<float>(in_.word());
      case 2: return in_.flag();
      case 3: return AgentId{in_.word()};
      default: return in_.name();
    }
  }

  void play(Deed::Kind kind) {
    using Kind = Deed::Kind;
    stepped_ = stepped_ || kind == Kind::step;
    if (kind == Kind::step) return world_.step();
    if (kind == Kind::deliver) return world_.deliver();
    if (kind == Kind::restore) return restore();
    const AgentId agent{in_.word()};
    const std::string_view name = in_.name();
    if (kind == Kind::send || kind == Kind::cancel)
      return post(kind, name.empty() ? Recipient{agent} : Recipient{name});
    if (kind == Kind::spawn) return spawn(name);
    if (kind == Kind::go) world_.go(agent, name);
    if (kind == Kind::set) runtime_.set(agent, name, read_value());
    if (kind == Kind::remove) world_.remove(agent);
    if (kind == Kind::join) world_.join(agent, name);
    if (kind == Kind::leave) world_.leave(agent, name);
    // An input that was refused then is refused again.
    if (kind == Kind::input) static_cast<void>(world_.input({in_.name(), in_.name(), in_.name(), in_.name()}));
  }

  void post(Deed::Kind kind, const Recipient& to) {
    const auto after = std::bit_cast<double>(in_.fixed());
    SavedMessage message;
    mail_.read(in_, message);
    if (in_.failed()) return;
    if (kind == Deed::Kind::cancel) return runtime_.cancel(message.sender, set_key(message.events));
    runtime_.post(to, message.events, {.after = after, .with = message.payload, .from = message.sender});
  }

  void spawn(std::string_view name) {
    const std::string_view chart = in_.name();
    std::int64_t earlier_namesakes = in_.word();
    SpawnOptions options{in_.name()};
    for (std::uint32_t left = in_.count(3); left > 0; --left) options.starts.push_back({in_.name(), read_value()});
    std::shared_ptr<const Program> program;
    for (std::size_t crowd = 0; crowd < runtime_.crowds(); ++crowd) {
      if (same_name(runtime_.crowd(crowd)->program().name, chart) && earlier_namesakes-- >= 0)
        program = runtime_.crowd(crowd)->shared_program();
    }
    const OwnerFor* owner_for = program == nullptr ? nullptr : find_owner_for(roles_, *program);
    if (program == nullptr || (program->has_owner && owner_for == nullptr)) {
      in_.refuse("the recording spawns an agent of the chart " + quoted(chart) + "; give the Replay a Role for it");
    }
    if (in_.failed()) return;
    void* owner = owner_for != nullptr ? (*owner_for)({runtime_.roster().last_id() + 1}) : nullptr;
    for (std::uint32_t left = in_.count(2); left > 0; --left) {
      const Symbol* symbol = program->symbols.find(in_.name());
      const Word word = in_.word();
      if (symbol == nullptr || symbol->kind != Symbol::Kind::variable || !program->variables[symbol->index].store)
        continue;
      program->variables[symbol->index].store({.owner = owner, .word = word});
    }
    runtime_.spawn(program, owner, name, options);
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
  Census census_;
  std::map<std::uint64_t, Word> expected_;
};

}  // namespace detail

Result<Replay> Replay::start(World& world, const Save& recording, std::vector<Role> roles) {
  auto playback = std::make_unique<detail::Playback>(world, recording, std::move(roles));
  if (std::vector<Diagnostic> errors = playback->begin(); !errors.empty()) return Result<Replay>{std::move(errors)};
  return Result<Replay>{Replay{std::move(playback)}};
}

Replay::Replay(std::unique_ptr<detail::Playback> playback) : playback_(std::move(playback)) {}
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

bool Replay::step() { return playback_->step(); }
const std::optional<Divergence>& Replay::divergence() const { return playback_->divergence; }

}  // namespace stance

// Commands: everything that can be asked of a world or a machine, by the game or by its own agents. A command can run
// at once, wait in a CommandBuffer, or be written to a recording and replayed.
#pragma once

#include <algorithm>
#include <deque>
#include <variant>

#include "ir/order.hpp"
#include "ir/program.hpp"
#include "stance/detail/any_owner.hpp"

namespace stance {
class Save;
struct Input;
struct SpawnOptions;
}  // namespace stance

namespace stance::detail {

class SharedVariables;
struct Agent;
struct AgentClock;
struct KeptMessage;
class WorldView;
struct QueryResult;

/// A message that is being handled, or that was raised and waits. One from a sheet has a `type` and a `value`. One from
/// C++ has a `payload`.
struct IncomingMessage {
  std::span<const Event> events{};
  std::span<const std::uint64_t> keys{};  // see OwnedEvents::keys
  AgentId sender{};
  Type type = Type::unknown;
  Word value = 0;
  const Payload* payload = nullptr;
  bool is_mail = false;
  StateIndex done = missing;      // for `done`: the state that it is raised for
  const Place* origin = nullptr;  // of the action that raised it
};

// clang-format off
namespace command {
// The game asks for these, through the World functions of the same names.
struct Step {};
struct Deliver {};
struct Send { const Recipient* to; std::span<const Event> events; const SendOptions* options; };
struct Cancel { std::uint64_t set; std::span<const Event> events{}; };  // Only a recording needs the `events`.
struct Go { const Name* state; std::optional<History> history{}; };  // Only a machine takes a `history`.
struct Set { const Name* variable; const Value* value; };
struct SpawnArguments { std::shared_ptr<const Program> chart; AnyOwner owner; std::string_view name; const SpawnOptions& options; };
struct Spawn { const SpawnArguments* arguments; AgentId* result; };
struct Remove { Exits exits; };  // For a machine, this is `stop`.
struct Join { std::string_view group; };
struct Leave { std::string_view group; };
struct RunInput { const Input* input; Result<>* result; };
struct SetShared { const Name* variable; const Value* value; };
struct SpawnRow { std::string_view row; const SpawnOptions* options; AgentId* result; };
// It is for the agent or the group that has its `name` or, with no name, for the command's agent.
struct ChangeClock {
  enum class Kind : std::uint8_t { freeze, set_timescale };
  static ChangeClock freeze(double seconds, std::string_view name = {});
  static ChangeClock set_timescale(double scale, std::string_view name = {});
  Kind kind; float amount; std::string_view name{};
};
struct Remote { std::string_view name; AgentId* result; };
// These four only tell a recorder what is being done. Restore replaces the whole state, and Load the charts.
struct Restore {};
struct Load {};
struct Extract { std::span<const AgentId> agents; };
struct Insert { const Save* save; };

// Running agents ask for these, and hooks also for Send and Cancel.
struct Post { const MailTemplate* mail; AgentId to; float seconds; Word value; const Word* arguments = nullptr; };
struct Call { const Native* function; std::span<const Value> arguments; };
struct Notify { const Record* record; };
struct Report { const Diagnostic* diagnostic; };
// A batch keeps one of these for many agents, and then runs it in parts, so that each change comes at its agent's turn.
struct Change { AgentId agent; StateIndex state; StateIndex previous; };
struct NotifyOfChanges { const StateTree* tree; std::span<const Change> changes; };
struct FinishTick { TickStage from; std::span<const IncomingMessage> raised{}; std::uint32_t rounds = 0; };
// These three wait for the last part of the tick. `values` has the site's variables for each newcomer, or once for all.
struct AskSpawn { const std::shared_ptr<const SpawnSite>* site; std::uint32_t count; std::span<const Word> values; };
struct AskRemoval { AgentId agent; };
struct AskGroupRemoval { std::uint64_t group; };

// Spawn, Go and Remove become these once they have been checked. They wait for the end of the step.
struct Start { const AnyOwner* owner; StateIndex entry; std::span<const StartOverride> starts; };
struct Enter { StateIndex state; };
struct Erase { Exits exits; };

// The game asks only a machine for these.
struct Update { double dt; };
struct Back {};
}  // namespace command
// clang-format on

struct Command {
  AgentId agent;  // whom the command is about, or who sends the mail
  /// Recordings hold the indices of these alternatives up to Restore, so add new ones at the end.
  std::variant<command::Step, command::Deliver, command::Send, command::Cancel, command::Go, command::Set,
               command::Spawn, command::Remove, command::Join, command::Leave, command::RunInput, command::Restore,
               command::Load, command::Post, command::Call, command::Notify, command::Report, command::FinishTick,
               command::Start, command::Enter, command::Erase, command::Update, command::Back, command::SetShared,
               command::SpawnRow, command::AskSpawn, command::AskRemoval, command::AskGroupRemoval,
               command::ChangeClock, command::NotifyOfChanges, command::Remote, command::Extract, command::Insert>
      action;
};

/// Makes one visitor for std::visit out of several lambdas.
template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};
template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

/// Commands that wait, in order. It keeps its memory when it is cleared, so it soon stops allocating.
class CommandBuffer {
 public:
  std::size_t size() const { return commands_.size(); }
  bool empty() const { return commands_.empty(); }
  /// The number of commands, and of the agents that they list.
  std::size_t load() const { return commands_.size() + listed_agents_; }
  const Command& operator[](std::size_t index) const { return commands_[index]; }

  /// Copies what the command borrows, unless that is part of a chart. It takes Cancel, ChangeClock with no name, and
  /// the commands that agents ask for or that wait for the end of a step. The others borrow the arguments of a call,
  /// and always run at once.
  void push(const Command& command) { copy_borrowed(commands_.emplace_back(command)); }
  /// The same for mail that has no arguments, which is most commands. It is built in place, since a copy is slower.
  void push_plain_mail(AgentId sender, const MailTemplate& mail, AgentId to, float seconds, Word value) {
    Command& command = commands_.emplace_back();
    command.agent = sender;
    command.action.emplace<command::Post>(command::Post{&mail, to, seconds, value});
  }
  void replace(std::size_t index, const Command& command) { copy_borrowed(commands_[index] = command); }
  void clear();

 private:
  void copy_borrowed(Command& command);
  template <class T>
  std::span<T> copy(std::span<const T> items);

  std::vector<Command> commands_;
  std::deque<Diagnostic> diagnostics_;
  std::vector<std::vector<std::byte>> blocks_;  // The copies stay in place until `clear`.
  std::size_t block_ = 0;                       // the one that is being filled
  std::size_t used_ = 0;                        // of that block
  std::size_t listed_agents_ = 0;
};

/// Stands for everything outside an agent: its world or its machine or, in a batch, a buffer of commands.
class Host {
 public:
  /// Returns false if the command is refused.
  virtual bool execute(const Command& command) = 0;
  virtual AgentId find_agent(const AgentOrGroupName& name) const = 0;
  virtual void append_name(AgentId agent, std::string& text) const = 0;
  virtual SharedVariables& shared_variables() = 0;
  virtual WorldView& view() = 0;
  virtual QueryResult run_query(const Query& query, std::span<const Word> arguments, AgentId asker) = 0;
  /// These two give an agent data that it may lack until it is needed, and point the view at that data.
  virtual AgentClock& own_clock(Agent& agent) = 0;
  virtual std::vector<KeptMessage>& kept_messages(Agent& agent) = 0;

  void report(const Diagnostic& diagnostic, AgentId agent = {}) { execute({agent, command::Report{&diagnostic}}); }
  /// Returns true the first time that it is given this key. It keeps one mistake from being reported on every tick.
  bool is_first(std::uint64_t key) {
    constexpr std::size_t most = 256;
    if (seen_.size() == most || std::find(seen_.begin(), seen_.end(), key) != seen_.end()) return false;
    seen_.push_back(key);
    return true;
  }
  void report_once(const Diagnostic& diagnostic) {
    if (is_first(hash_name(diagnostic.message))) report(diagnostic);
  }

  bool has_reported() const { return !seen_.empty(); }

  std::string name_of(AgentId agent) const {
    std::string name;
    append_name(agent, name);
    return name;
  }

 protected:
  ~Host() = default;
  void forget_seen() { seen_.clear(); }

 private:
  std::vector<std::uint64_t> seen_;
};

}  // namespace stance::detail

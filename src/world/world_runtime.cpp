#include "world/world_runtime.hpp"

#include "world/loading.hpp"
#include "world/mail/delivery.hpp"
#include "world/newcomers.hpp"
#include "world/own_time.hpp"
#include "world/population.hpp"
#include "world/requests.hpp"
#include "world/tick.hpp"

namespace stance::detail {

WorldRuntime::WorldRuntime(WorldOptions its_options)
    : options(std::move(its_options)), interpreter(*this, options.rate) {
  seed = options.seed;
  agents.directory.set_zone(options.zone);
  interpreter.context.game = options.game;
}

WorldRuntime::~WorldRuntime() { require(!busy_, "a World cannot be destroyed from inside its own step"); }

void WorldRuntime::require_idle() const {
  require(
      !busy_,
      "a World cannot load, step, deliver, take input, save, restore, reload, extract or insert from inside its own "
      "step");
}

bool WorldRuntime::submit(const Command& command) {
  bool accepted = false;
  record(command, [&] {
    accepted = execute(command);
    if (!busy_) forget_empty_groups(*this);
  });
  return accepted;
}

bool WorldRuntime::execute(const Command& command) {
  const AgentId agent = command.agent;
  // Most commands of a running world are mail, so it is spared the indirect jump below.
  if (const auto* post = std::get_if<command::Post>(&command.action)) {
    post_mail(*this, agent, *post);
    return true;
  }
  bool accepted = true;
  std::visit(Overloaded{
                 [&](command::Step) { step(*this); },
                 [&](command::Deliver) { run_step([&] { deliver_due_mail(*this); }); },
                 [&](const command::Send& send) { send_mail(*this, *send.to, send.events, *send.options); },
                 [&](const command::Post& post) { post_mail(*this, agent, post); },
                 [&](const command::Cancel& cancel) { cancel_mail(*this, agent, cancel.set); },
                 [&](command::Go go) { accepted = request_state(*this, agent, *go.state); },
                 [&](command::Set set) { accepted = set_variable(*this, agent, *set.variable, *set.value); },
                 [&](command::Spawn spawn) { *spawn.result = request_spawn(*this, *spawn.arguments); },
                 [&](command::Remove remove) { accepted = request_removal(*this, agent, remove.exits); },
                 [&](command::Join join) { accepted = join_group(*this, agent, join.group); },
                 [&](command::Leave leave) { accepted = leave_group(*this, agent, leave.group); },
                 [&](command::RunInput input) { *input.result = run_input(*this, *input.input); },
                 [&](command::Restore) { fail("this command is only for a recorder"); },
                 [&](command::Load) { fail("this command is only for a recorder"); },
                 [&](command::Extract) { fail("this command is only for a recorder"); },
                 [&](command::Insert) { fail("this command is only for a recorder"); },
                 [&](command::Remote remote) { *remote.result = agents.directory.find_anywhere(remote.name); },
                 [&](const command::Call& /*call*/) { waiting_calls.push(command); },
                 [&](command::Notify notify) { notify_of_batch(*notify.record); },
                 [&](command::NotifyOfChanges /*changes*/) { fail("the scheduler runs this command itself"); },
                 [&](command::Report report) { report_within_limit(*report.diagnostic); },
                 [&](const command::FinishTick& rest) { finish_tick(*this, agent, rest); },
                 [&](const command::Start& start) { add_agent(*this, agent, start); },
                 [&](command::Enter enter) { enter_state(*this, agent, enter.state); },
                 [&](command::Erase erase) { erase_agent(*this, agent, erase.exits); },
                 [&](command::Update) { fail("this command is only for a machine"); },
                 [&](command::Back) { fail("this command is only for a machine"); },
                 [&](command::SetShared set) { accepted = shared.set(*set.variable, *set.value, *this); },
                 [&](command::SpawnRow spawn) { *spawn.result = request_newcomer(*this, spawn.row, *spawn.options); },
                 [&](const command::AskSpawn& spawn) { ask_spawn(*this, agent, spawn); },
                 [&](command::AskRemoval removal) { ask_removal(*this, removal.agent); },
                 [&](command::AskGroupRemoval removal) { ask_group_removal(*this, removal.group); },
                 [&](const command::ChangeClock& change) { accepted = change_clocks(*this, agent, change); },
             },
             command.action);
  return accepted;
}

// No agent of a batch is traced.
void WorldRuntime::notify_of_batch(const Record& record) {
  const MutedTracers muted{observers(), true};
  observers().notify(record);
}

// The game may ask for this from a hook, so the agent that is running may have to find its clock again too.
AgentClock& WorldRuntime::own_clock(Agent& agent) {
  const AgentLocation& location = *agents.directory.locate(agent.id);
  Crowd& crowd = agents.crowds[location.crowd];
  Agent& running = interpreter.context.agent;
  const AgentLocation* other = running.clock == crowd.clocks().of(0) && crowd.clocks().is_shared()
                                   ? agents.directory.locate(running.id)
                                   : nullptr;
  crowd.clocks().separate(crowd.size());
  if (other != nullptr && other->crowd == location.crowd && other->row != missing)
    running.clock = crowd.clocks().of(other->row);
  return *(agent.clock = crowd.clocks().of(location.row));
}

KeptMessages& WorldRuntime::kept_messages(Agent& agent) {
  if (agent.kept != nullptr) return *agent.kept;
  const AgentLocation& location = *agents.directory.locate(agent.id);
  agents.crowds[location.crowd].make_room_for_kept();
  return *(agent.kept = &agents.crowds[location.crowd].kept()[location.row]);
}

void WorldRuntime::run_waiting_commands() {
  while (!waiting_calls.empty() || !waiting_changes.empty()) {
    run_waiting_calls();
    // A change may add others, which moves the list, so each is copied first.
    for (std::size_t index = 0; index < waiting_changes.size(); ++index) execute(Command{waiting_changes[index]});
    waiting_changes.clear();
  }
}

// No agent runs during a call, so no call is added here.
void WorldRuntime::run_waiting_calls() {
  for (std::size_t index = 0; index < waiting_calls.size(); ++index) {
    const AgentId agent = waiting_calls[index].agent;
    const auto& call = *std::get_if<command::Call>(&waiting_calls[index].action);
    const Frame frame{.args = call.arguments.data(), .word = agent.number};
    (*call.function)(frame, nullptr);
    if (frame.is_cut) report_cut_integer(*agents.agent(agent).program, *call.function, *this);
  }
  if (!waiting_calls.empty()) store_view.note_all_changed();  // A call may have written a column.
  waiting_calls.clear();
}

// One mistake in a chart can stop a million agents at once.
void WorldRuntime::report_within_limit(const Diagnostic& diagnostic) {
  constexpr std::size_t most = limits::reports_per_tick;
  if (std::exchange(reports_tick_, clock().tick) != clock().tick) reports_ = 0;
  if (++reports_ <= most) report_to(options.report, diagnostic);
  if (reports_ == most + 1) {
    report_to(options.report, diagnose(Severity::error, {}, {}, "further errors of this tick are not listed"));
  }
}

}  // namespace stance::detail

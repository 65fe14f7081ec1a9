// Records that agents are spawned and removed, and who asked for that.
#include "debug/trace_recorder.hpp"
#include "runtime/execution_context.hpp"

namespace stance::detail {

void TraceRecorder::note_spawn(const ExecutionContext& context, AgentId by) {
  // After the world has gone back in time, the id may have been another agent's.
  seen_.chart_of(context.agent.id.number) = 0;
  logs_.erase(context.agent.id.number);
  agent_ = {};
  select_agent(context.agent, context.host);

  const ValueWriter writer = value_writer(context.host);
  if (AgentLog* asker = log_of(by, context); asker != nullptr && asker->takes_detail())
    asker->add_step(R"("n",)" + json_text(writer.name_of(context.agent.id)));
  if (log_ == nullptr) return;
  log_->note_spawn(trace_id(by, {}, context.host));
  if (wants_detail()) log_->add_step(R"("b",)" + json_text(by ? writer.name_of(by) : "the game"));
}

void TraceRecorder::note_removal_request(const ExecutionContext& context, AgentId agent) {
  if (AgentLog* log = log_of(agent, context)) log->note_removal_request(context.host.name_of(context.agent.id));
}

// A removed agent is not there when the tick ends, so its log ends now.
void TraceRecorder::note_removal(const ExecutionContext& context) {
  const Agent& agent = context.agent;
  follow_agent(context);
  if (log_ != nullptr) {
    log_->note_removal();
    end_tick_of_log(context, agent, present_tick(context));
    log_->close();
  }
  removed_names_.add(agent.id, context.host.name_of(agent.id));
  seen_.chart_of(agent.id.number) = 0;
  agent_ = {};
}

}  // namespace stance::detail

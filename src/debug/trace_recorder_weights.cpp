// Records the weights of a rule's choices, and which choice a `best` has made.
#include "debug/trace_recorder.hpp"
#include "ir/program.hpp"
#include "runtime/interpreter.hpp"

namespace stance::detail {

void TraceRecorder::on_weight(const Interpreter& interpreter, const Rule& rule, const Transition& transition) {
  follow_agent(interpreter.context);
  const Program& program = *interpreter.context.agent.program;
  const auto& terms = chart_->terms(program.index_of(rule)).weights;
  if (!wants_detail() || terms.empty()) return;
  const auto choice = static_cast<std::size_t>(&transition - &program.transitions[rule.transitions.first]);
  const ValueWriter writer = value_writer(interpreter.context.host);
  weights_.resize(terms.size());
  weights_[choice] = "," + writer.json(as_real(interpreter.at(transition.weight.result))) +
                     term_values(terms[choice], transition.weight, interpreter, writer);
}

// The selector's result does not tell the winner if that is active already, so the weights are compared again.
void TraceRecorder::on_selector(const Interpreter& interpreter, const Rule& rule) {
  follow_agent(interpreter.context);
  if (!wants_detail()) return;
  const Agent& agent = interpreter.context.agent;
  const std::size_t choices = chart_->terms(agent.program->index_of(rule)).weights.size();
  float greatest = 0;
  winner_ = ",[0,0]";
  for (std::size_t choice = 0; choice < choices; ++choice) {
    const Transition& transition = agent.program->transitions[rule.transitions.first + choice];
    on_weight(interpreter, rule, transition);
    const float weight = as_real(interpreter.at(transition.weight.result));
    if (!(weight > greatest)) continue;
    greatest = weight;
    winner_ = "," + json_list(std::to_string(choice + 1) + (agent.is_active(transition.target.state) ? ",1" : ",0"));
  }
}

std::string TraceRecorder::weights_json(std::size_t rule) const {
  std::string json;
  const auto& terms = chart_->terms(rule).weights;
  for (std::size_t choice = 0; choice < weights_.size(); ++choice) {
    json += weights_[choice];
    // Chance does not work out the weight of a state that it cannot go to.
    for (std::size_t field = 0; weights_[choice].empty() && field <= terms[choice].size(); ++field) json += ",null";
  }
  return json + winner_;
}

void TraceRecorder::forget_values() {
  values_.clear();
  weights_.clear();
  winner_.clear();
}

}  // namespace stance::detail

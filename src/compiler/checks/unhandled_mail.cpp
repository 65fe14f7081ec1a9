// Warns of mail and raised events that no rule waits for.
#include <algorithm>

#include "compiler/checks/checks.hpp"
#include "compiler/checks/event_set_index.hpp"

namespace stance::detail::checks {
namespace {

// The sets of events that the rules of some charts wait for.
class HandledEvents {
 public:
  void add(const Program& program) {
    for (const Rule& rule : program.rules) {
      for (const Range set : event_sets_of(program, rule)) {
        const std::span<const std::uint64_t> keys = set.of(program.event_keys);
        if (sets_.find(keys) != nullptr) continue;
        sets_.add(keys, rule);
        for (const std::uint64_t key : keys)
          names_.push_back(program.code.events.names()[program.code.events.place(key)]);
      }
    }
  }

  bool handles(const OwnedEvents& events) const { return !sets_.is_complete() || sets_.find(events.keys()) != nullptr; }
  const std::vector<std::string_view>& names() const { return names_; }

 private:
  EventSetIndex sets_;
  std::vector<std::string_view> names_;
};

class MailCheck {
 public:
  MailCheck(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& diagnostics)
      : compiled_(compiled), world_(world), diagnostics_(diagnostics), by_chart_(compiled.charts.size()) {
    for (std::size_t chart = 0; chart < by_chart_.size(); ++chart) {
      by_chart_[chart].add(*compiled.charts[chart].program);
      by_any_chart_.add(*compiled.charts[chart].program);
    }
    // A game with charts of its own may well put their agents into a group.
    const auto is_from_cpp = [](const WorldProgram::Chart& chart) { return chart.program->builder_spec != nullptr; };
    const bool groups_are_known = std::none_of(compiled.charts.begin(), compiled.charts.end(), is_from_cpp);
    for (const AgentRow& row : compiled.agents) {
      if (!row.is_group || (groups_are_known && row.count > 0)) chart_of_name_.add(row.name, row.chart);
    }
  }

  void run() {
    for (std::uint32_t chart = 0; chart < compiled_.charts.size(); ++chart) {
      const Program& program = *compiled_.charts[chart].program;
      for (const Rule& rule : program.rules)
        check_actions(program.code, rule.actions, program.draft_of(rule).action, chart);
      for (const Transition& transition : program.transitions) {
        if (transition.rule == missing) check_actions(program.code, transition.actions, {}, chart);
      }
    }
    for (std::size_t row = 0; row < compiled_.inputs.size(); ++row) {
      check_input(world_->inputs[row], compiled_.inputs[row]);
    }
  }

 private:
  // Returns `missing` if the chart could be any, since the game may put any agent into a variable.
  std::uint32_t recipient_chart(const Code& code, std::span<const Instruction> until_send, std::uint32_t own) const {
    const Instruction& send = until_send.back();
    if (send.op == Op::raise) return own;
    if (const std::optional<AgentOrGroupName>& group = code.mail_templates[send.item].group) return chart_of(*group);
    if (send.a.space() != Space::temporary) return missing;
    const auto gives_it = [&](const Instruction& instruction) { return instruction.out == send.a; };
    const Instruction& recipient = *std::find_if(until_send.rbegin(), until_send.rend(), gives_it);
    if (recipient.op == Op::self) return own;
    return recipient.op == Op::named_agent ? chart_of(code.names[recipient.item]) : missing;
  }

  std::uint32_t chart_of(const AgentOrGroupName& name) const {
    const std::uint32_t* chart = chart_of_name_.find(name.key);
    return chart != nullptr ? *chart : missing;
  }

  void check_actions(const Code& code, Range actions, const Cell& cell, std::uint32_t own) {
    const std::span<const Instruction> instructions = actions.of(code.instructions);
    for (std::size_t index = 0; index < instructions.size(); ++index) {
      if (instructions[index].op != Op::send && instructions[index].op != Op::raise) continue;
      // In SCXML, <send> is also how a chart tells the game something.
      if (instructions[index].op == Op::send && own != missing && &code == &compiled_.charts[own].program->code &&
          compiled_.charts[own].program->source->scxml != nullptr)
        continue;
      const MailTemplate& mail = code.mail_templates[instructions[index].item];
      const std::uint32_t chart = recipient_chart(code, instructions.first(index + 1), own);
      if (chart != missing || world_ != nullptr) check_message(mail.events, {cell.text, mail.origin}, chart);
    }
  }

  // An input that goes to several charts needs to be handled by only one chart.
  void check_input(const InputDraft& input, const InputRow& row) {
    const std::span<const ChartInput> compiled = row.versions.of(compiled_.chart_inputs);
    if (compiled.empty()) return;
    const std::uint32_t chart = row.classes == missing ? compiled[0].chart : missing;
    const Code& code = compiled_.charts[compiled[0].chart].code;
    check_actions(code, compiled[0].code.actions, input.action, chart);
    if (compiled[0].code.mail != missing)
      check_message(code.mail_templates[compiled[0].code.mail].events, input.event, chart);
  }

  void check_message(const OwnedEvents& events, const Cell& cell, std::uint32_t chart) {
    const HandledEvents& handled = chart == missing ? by_any_chart_ : by_chart_[chart];
    if (handled.handles(events) || diagnostics_.full_of_warnings()) return;
    const std::string text = to_text(events.events());
    const std::string problem = chart == missing
                                    ? "no chart handles " + quoted(text)
                                    : quoted(text) + " goes to the chart " +
                                          quoted(compiled_.charts[chart].program->name) + ", which never handles it";
    const std::string advice =
        by_any_chart_.handles(events)
            ? "; send it to an agent whose chart does, or wait for it in this one"
            : Suggestion{text}.consider_all(handled.names()).text("; wait for it in some state, or do not send it");
    diagnostics_.warning(cell, word_in(cell, text), problem + advice);
  }

  const WorldProgram& compiled_;
  const WorldDraft* world_;
  Diagnostics& diagnostics_;
  std::vector<HandledEvents> by_chart_;  // by chart
  HandledEvents by_any_chart_;
  NameTable<std::uint32_t> chart_of_name_;  // of an agent or a group
};

}  // namespace

void warn_of_unhandled_mail(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& diagnostics) {
  MailCheck{compiled, world, diagnostics}.run();
}

}  // namespace stance::detail::checks

// Warns of mail and raised events that no rule waits for.
#include <algorithm>

#include "compiler/checks/checks.hpp"

namespace stance::detail::checks {
namespace {

class MailCheck {
 public:
  MailCheck(const WorldFacts& facts, std::span<const CheckedChart> charts, const HandledByChart& handled,
            const WorldDraft* world, Diagnostics& diagnostics)
      : facts_(facts),
        charts_(charts),
        compiled_(facts.compiled),
        by_chart_(handled),
        world_(world),
        diagnostics_(diagnostics) {
    for (const WorldProgram::Chart& chart : compiled_.charts) by_any_chart_.add(*chart.program);
  }

  void run() {
    for (std::uint32_t chart = 0; chart < compiled_.charts.size(); ++chart) {
      const Program& program = *compiled_.charts[chart].program;
      for (const Rule& rule : program.rules)
        check_actions(program.code, rule.actions, program.draft_of(rule).action, chart, &rule);
      for (const Transition& transition : program.transitions) {
        if (transition.rule == missing) check_actions(program.code, transition.actions, {}, chart);
      }
    }
    for (std::size_t row = 0; row < compiled_.inputs.size(); ++row) {
      check_input(world_->inputs[row], compiled_.inputs[row]);
    }
  }

 private:
  // The charts that a message may go to. It is empty if it may go to any.
  using Charts = std::vector<std::uint32_t>;

  static Charts one_chart(std::uint32_t chart) { return chart == missing ? Charts{} : Charts{chart}; }

  // A group of very many charts counts as one of any, so that a huge world is checked quickly.
  Charts charts_in(std::uint64_t group) const {
    constexpr std::size_t most = 32;
    const std::span<const std::uint32_t> charts = facts_.charts_in(group);
    return charts.size() > most ? Charts{} : Charts(charts.begin(), charts.end());
  }

  // The game may put any agent into a variable.
  Charts recipient_charts(const Code& code, std::span<const Instruction> until_send, std::uint32_t own) const {
    const Instruction& send = until_send.back();
    if (send.op == Op::raise) return one_chart(own);
    if (const AgentOrGroupName* group = group_of(code.mail_templates[send.item])) return charts_in(group->key);
    if (send.a.space() != Space::temporary) return {};
    const auto gives_it = [&](const Instruction& instruction) { return instruction.out == send.a; };
    const Instruction& recipient = *std::find_if(until_send.rbegin(), until_send.rend(), gives_it);
    if (recipient.op == Op::self) return one_chart(own);
    if (recipient.op == Op::query || recipient.op == Op::pick)
      return charts_in(code.queries[recipient.item]->group.key);
    return one_chart(recipient.op == Op::named_agent ? facts_.chart_of_row(code.names[recipient.item]) : missing);
  }

  void check_actions(const Code& code, Range actions, const Cell& cell, std::uint32_t own, const Rule* rule = nullptr) {
    const std::span<const Instruction> instructions = actions.of(code.instructions);
    for (std::size_t index = 0; index < instructions.size(); ++index) {
      if (instructions[index].op != Op::send && instructions[index].op != Op::raise) continue;
      // In SCXML, <send> is also how a chart tells the game something.
      if (instructions[index].op == Op::send && own != missing && &code == &compiled_.charts[own].program->code &&
          compiled_.charts[own].program->source->scxml != nullptr)
        continue;
      const MailTemplate& mail = code.mail_templates[instructions[index].item];
      const Charts charts = recipient_charts(code, instructions.first(index + 1), own);
      if ((charts.empty() && world_ == nullptr) || is_handled(mail.events, charts)) continue;
      const std::uint64_t detail = hash_name(to_text(mail.events.events()));
      if (rule != nullptr && !charts_[own].confirms(Topic::unhandled_mail, *rule, detail)) continue;
      const Diagnostics::InUse in_use{diagnostics_, rule == nullptr ? nullptr : charts_[own].use_of(*rule)};
      report(mail.events, {cell.text, mail.origin}, charts);
    }
  }

  // An input that goes to several charts needs to be handled by only one chart.
  void check_input(const InputDraft& input, const InputRow& row) {
    const std::span<const ChartInput> compiled = row.versions.of(compiled_.chart_inputs);
    if (compiled.empty()) return;
    const std::uint32_t chart = row.classes == missing ? compiled[0].chart : missing;
    const Code& code = compiled_.charts[compiled[0].chart].code;
    check_actions(code, compiled[0].code.actions, input.action, chart);
    if (compiled[0].code.mail == missing) return;
    const OwnedEvents& events = code.mail_templates[compiled[0].code.mail].events;
    const Charts charts = chart != missing ? Charts{chart} : charts_in(row.group);
    if (!is_handled(events, charts)) report(events, input.event, charts);
  }

  bool is_handled(const OwnedEvents& events, const Charts& charts) const {
    const auto handles = [&](std::uint32_t chart) { return by_chart_[chart].handles(events); };
    return charts.empty() ? by_any_chart_.handles(events) : std::any_of(charts.begin(), charts.end(), handles);
  }

  void report(const OwnedEvents& events, const Cell& cell, const Charts& charts) {
    if (diagnostics_.full_of_warnings()) return;
    const bool is_handled_somewhere = by_any_chart_.handles(events);
    const std::string text = to_text(events.events());
    Suggestion suggestion{text};
    if (charts.empty()) suggestion.consider_all(by_any_chart_.names());
    for (const std::uint32_t chart : charts) suggestion.consider_all(by_chart_[chart].names());
    const std::string advice = !is_handled_somewhere ? suggestion.text("; wait for it in some state, or do not send it")
                               : charts.size() == 1
                                   ? "; send it to an agent whose chart does, or wait for it in this one"
                                   : "; send it to another group, or wait for it in one of these charts";
    diagnostics_.warning(cell, word_in(cell, text), describe_problem(text, charts) + advice);
  }

  std::string describe_problem(const std::string& events, const Charts& charts) const {
    if (charts.empty()) return "no chart handles " + quoted(events);
    const auto name = [&](std::size_t index) { return quoted(compiled_.charts[charts[index]].program->name); };
    if (charts.size() == 1) return quoted(events) + " goes to the chart " + name(0) + ", which never handles it";
    const std::string rest = charts.size() == 2 ? name(1) : counted(charts.size() - 1, "other");
    return quoted(events) + " goes to the charts " + name(0) + " and " + rest + ", none of which handles it";
  }

  const WorldFacts& facts_;
  std::span<const CheckedChart> charts_;
  const WorldProgram& compiled_;
  const HandledByChart& by_chart_;
  const WorldDraft* world_;
  Diagnostics& diagnostics_;
  HandledEvents by_any_chart_;
};

}  // namespace

void warn_of_unhandled_mail(const WorldFacts& facts, std::span<const CheckedChart> charts,
                            const HandledByChart& handled, const WorldDraft* world, Diagnostics& diagnostics) {
  MailCheck{facts, charts, handled, world, diagnostics}.run();
}

}  // namespace stance::detail::checks

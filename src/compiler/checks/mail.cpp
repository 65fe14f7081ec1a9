// Mail and raised events that no row waits for.
#include <algorithm>

#include "compiler/checks/checks.hpp"
#include "compiler/checks/moves.hpp"
#include "compiler/checks/set_index.hpp"

namespace stance::detail::checks {
namespace {

// What the rows of some charts wait for.
class Audience {
 public:
  void add(const Program& program) {
    for (const Rule& row : program.rules) {
      for (const Range set : sets_of(program, row)) {
        const std::span<const std::uint64_t> keys = set.of(program.event_keys);
        if (sets_.find(keys) != nullptr) continue;
        sets_.add(keys, row);
        for (const std::uint64_t key : keys)
          names_.push_back(program.code.events.names()[program.code.events.place(key)]);
      }
    }
  }

  bool handles(const OwnedEvents& events) const { return !sets_.is_complete() || sets_.find(events.keys()) != nullptr; }
  const std::vector<std::string_view>& names() const { return names_; }

 private:
  SetIndex sets_;
  std::vector<std::string_view> names_;
};

class MailJudge {
 public:
  MailJudge(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& found)
      : compiled_(compiled), world_(world), found_(found), audiences_(compiled.charts.size()) {
    for (std::size_t chart = 0; chart < audiences_.size(); ++chart) {
      audiences_[chart].add(*compiled.charts[chart].program);
      everyone_.add(*compiled.charts[chart].program);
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
      for (const Rule& row : program.rules)
        judge_actions(program.code, row.actions, program.draft_of(row).action, chart);
      for (const Transition& transition : program.transitions) {
        if (transition.rule == missing) judge_actions(program.code, transition.actions, {}, chart);
      }
    }
    for (std::size_t row = 0; row < compiled_.inputs.size(); ++row) {
      judge_input(world_->inputs[row], compiled_.inputs[row].by_chart.of(compiled_.chart_inputs));
    }
  }

 private:
  // `missing` if it could be any: the game may put any agent into a variable.
  std::uint32_t recipient_chart(const Code& code, std::span<const Instruction> until_send, std::uint32_t own) const {
    const Instruction& send = until_send.back();
    if (send.op == Op::raise) return own;
    if (const std::optional<AgentName>& group = code.mail_templates[send.item].group) return chart_of(*group);
    if (send.a.space() != Space::temporary) return missing;
    const auto gives_it = [&](const Instruction& instruction) { return instruction.out == send.a; };
    const Instruction& who = *std::find_if(until_send.rbegin(), until_send.rend(), gives_it);
    if (who.op == Op::self) return own;
    return who.op == Op::named_agent ? chart_of(code.names[who.item]) : missing;
  }

  std::uint32_t chart_of(const AgentName& name) const {
    const std::uint32_t* chart = chart_of_name_.find(name.key);
    return chart != nullptr ? *chart : missing;
  }

  void judge_actions(const Code& code, Range actions, const Cell& cell, std::uint32_t own) {
    const std::span<const Instruction> instructions = actions.of(code.instructions);
    for (std::size_t index = 0; index < instructions.size(); ++index) {
      if (instructions[index].op != Op::send && instructions[index].op != Op::raise) continue;
      const MailTemplate& mail = code.mail_templates[instructions[index].item];
      const std::uint32_t chart = recipient_chart(code, instructions.first(index + 1), own);
      if (chart != missing || world_ != nullptr) judge(mail.events, {cell.text, mail.origin}, chart);
    }
  }

  // An input for several charts need not mean something to each.
  void judge_input(const InputDraft& input, std::span<const ChartInput> lines) {
    if (lines.empty()) return;
    const std::uint32_t chart = lines.size() == 1 ? lines[0].chart : missing;
    const Code& code = compiled_.charts[lines[0].chart].code;
    judge_actions(code, lines[0].code.actions, input.action, chart);
    if (lines[0].code.mail != missing) judge(code.mail_templates[lines[0].code.mail].events, input.event, chart);
  }

  void judge(const OwnedEvents& events, const Cell& cell, std::uint32_t chart) {
    const Audience& audience = chart == missing ? everyone_ : audiences_[chart];
    if (audience.handles(events) || found_.full_of_warnings()) return;
    const std::string text = to_text(events.events());
    const std::string fault = chart == missing
                                  ? "no chart handles " + quoted(text)
                                  : quoted(text) + " goes to the chart " +
                                        quoted(compiled_.charts[chart].program->name) + ", which never handles it";
    const std::string advice =
        everyone_.handles(events)
            ? "; send it to an agent whose chart does, or wait for it in this one"
            : Suggestion{text}.consider_all(audience.names()).text("; wait for it in some state, or do not send it");
    found_.warning(cell, word_in(cell, text), fault + advice);
  }

  const WorldProgram& compiled_;
  const WorldDraft* world_;
  Diagnostics& found_;
  std::vector<Audience> audiences_;  // by chart
  Audience everyone_;
  NameTable<std::uint32_t> chart_of_name_;  // of an agent or a group
};

}  // namespace

void warn_of_unhandled_mail(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& found) {
  MailJudge{compiled, world, found}.run();
}

}  // namespace stance::detail::checks

// Mail and raised events that no row waits for.
#include <algorithm>

#include "compiler/checks/checks.hpp"
#include "compiler/checks/set_index.hpp"

namespace stance::detail::checks {
namespace {

// What the rows of some charts wait for.
class Audience {
 public:
  void add(const Program& program) {
    for (const Row& row : program.rows) {
      for (const Range set : row.sets.of(program.sets)) {
        const std::span<const std::uint64_t> keys = set.of(program.keys);
        if (sets_.find(keys) != nullptr) continue;
        sets_.add(keys, row);
        for (const std::uint64_t key : keys)
          names_.push_back(program.code.events.names()[program.code.events.place(key)]);
      }
    }
  }

  bool handles(const Signal& signal) const { return !sets_.is_complete() || sets_.find(signal.keys()) != nullptr; }
  const std::vector<std::string_view>& names() const { return names_; }

 private:
  SetIndex sets_;
  std::vector<std::string_view> names_;
};

class MailJudge {
 public:
  MailJudge(const WorldProgram& scenario, const WorldDraft* world, Diagnostics& found)
      : scenario_(scenario), world_(world), found_(found), audiences_(scenario.charts.size()) {
    for (std::size_t chart = 0; chart < audiences_.size(); ++chart) {
      audiences_[chart].add(*scenario.charts[chart].program);
      everyone_.add(*scenario.charts[chart].program);
    }
    // A game with charts of its own may well put their agents into a group.
    const auto is_from_cpp = [](const WorldProgram::Chart& chart) { return chart.program->recipe != nullptr; };
    const bool groups_are_known = std::none_of(scenario.charts.begin(), scenario.charts.end(), is_from_cpp);
    for (const CastRow& row : scenario.cast) {
      if (!row.is_group || (groups_are_known && row.count > 0)) chart_of_name_.add(row.name, row.chart);
    }
  }

  void run() {
    for (std::uint32_t chart = 0; chart < scenario_.charts.size(); ++chart) {
      const Program& program = *scenario_.charts[chart].program;
      for (const Row& row : program.rows)
        judge_actions(program.code, row.actions, program.source->rules[row.rule].action, chart);
      for (const Route& route : program.routes) judge_actions(program.code, route.actions, {}, chart);
    }
    for (std::size_t row = 0; row < scenario_.script.size(); ++row) {
      judge_input(world_->inputs[row], scenario_.script[row].lines.of(scenario_.lines));
    }
  }

 private:
  // `missing` if it could be any: the game may put any agent into a variable.
  std::uint32_t recipient_chart(const Code& code, std::span<const Instruction> until_send, std::uint32_t own) const {
    const Instruction& send = until_send.back();
    if (send.op == Op::raise) return own;
    const std::uint32_t group = code.mailings[send.item].group;
    if (group != missing) return chart_of(code.names[group]);
    if (send.a.space() != Space::temporary) return missing;
    const auto gives_it = [&](const Instruction& instruction) { return instruction.out == send.a; };
    const Instruction& who = *std::find_if(until_send.rbegin(), until_send.rend(), gives_it);
    if (who.op == Op::self) return own;
    return who.op == Op::named_agent ? chart_of(code.names[who.item]) : missing;
  }

  std::uint32_t chart_of(const CastName& name) const {
    const std::uint32_t* chart = chart_of_name_.find(name.key);
    return chart != nullptr ? *chart : missing;
  }

  void judge_actions(const Code& code, Range actions, const Cell& cell, std::uint32_t own) {
    const std::span<const Instruction> instructions = actions.of(code.instructions);
    for (std::size_t index = 0; index < instructions.size(); ++index) {
      if (instructions[index].op != Op::send && instructions[index].op != Op::raise) continue;
      const Mailing& mailing = code.mailings[instructions[index].item];
      const std::uint32_t chart = recipient_chart(code, instructions.first(index + 1), own);
      if (chart != missing || world_ != nullptr) judge(mailing.signal, {cell.text, mailing.origin}, chart);
    }
  }

  // An input for several charts need not mean something to each.
  void judge_input(const InputDraft& input, std::span<const ScriptLine> lines) {
    if (lines.empty()) return;
    const std::uint32_t chart = lines.size() == 1 ? lines[0].chart : missing;
    const Code& code = scenario_.charts[lines[0].chart].code;
    judge_actions(code, lines[0].cue.actions, input.action, chart);
    if (lines[0].cue.mailing != missing) judge(code.mailings[lines[0].cue.mailing].signal, input.event, chart);
  }

  void judge(const Signal& signal, const Cell& cell, std::uint32_t chart) {
    const Audience& audience = chart == missing ? everyone_ : audiences_[chart];
    if (audience.handles(signal) || found_.full_of_warnings()) return;
    const std::string events = to_text(signal.events());
    const std::string fault = chart == missing
                                  ? "no chart handles " + quoted(events)
                                  : quoted(events) + " goes to the chart " +
                                        quoted(scenario_.charts[chart].program->name) + ", which never handles it";
    const std::string advice =
        everyone_.handles(signal)
            ? "; send it to an agent whose chart does, or wait for it in this one"
            : Suggestion{events}.consider_all(audience.names()).text("; wait for it in some state, or do not send it");
    found_.warning(cell, word_in(cell, events), fault + advice);
  }

  const WorldProgram& scenario_;
  const WorldDraft* world_;
  Diagnostics& found_;
  std::vector<Audience> audiences_;  // by chart
  Audience everyone_;
  NameTable<std::uint32_t> chart_of_name_;  // of an agent or a group
};

}  // namespace

void warn_of_unhandled_mail(const WorldProgram& scenario, const WorldDraft* world, Diagnostics& found) {
  MailJudge{scenario, world, found}.run();
}

}  // namespace stance::detail::checks

// Warns of variables, constants and formulas that nothing uses.
#include <algorithm>
#include <map>
#include <set>

#include "compiler/checks/checks.hpp"
#include "compiler/compile.hpp"
#include "compiler/free_names.hpp"
#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"

namespace stance::detail::checks {
namespace {

// The variables that are used from outside the chart that has them. It goes by name alone.
class OutsideUses {
 public:
  OutsideUses(const WorldProgram& compiled, bool is_whole_world) : uses_all_shared_(!is_whole_world) {
    for (const WorldProgram::Chart& chart : compiled.charts) {
      const Program& program = *chart.program;
      add(program, program.code);
      add(program, chart.code);
      for (const Formula& formula : program.formulas) {
        if (formula.draft) add_words(formula.draft->start.text);
        if (formula.draft) add_read_names(formula.draft->start.text, shared_);
      }
      for (const Rule& rule : program.rules) uses_all_shared_ = uses_all_shared_ || runs_cpp(program, rule);
      if (!is_whole_world && program.sheets != nullptr) add_other_sheets(program);
    }
  }

  bool uses(std::string_view name, Symbol::Kind kind) const {
    return kind == Symbol::Kind::shared ? uses_all_shared_ || shared_.contains(name) : of_agents_.contains(name);
  }

 private:
  void add(const Program& program, const Code& code) {
    for (const Property& property : code.properties) {
      if (property.kind == Property::Kind::variable) of_agents_.add(property.name, true);
    }
    for (const std::shared_ptr<const SpawnSite>& site : code.spawn_sites) {
      for (const Property& variable : site->variables) of_agents_.add(variable.name, true);
    }
    for (const Instruction& instruction : code.instructions) {
      if (instruction.op == Op::get_shared || instruction.op == Op::set_shared)
        shared_.add(program.shared_variables()[instruction.item].name, true);
    }
  }

  // A chart that is checked on its own has the other sheets only as text.
  void add_other_sheets(const Program& program) {
    for (const ChartDraft& sheet : program.sheets->charts) {
      if (same_name(sheet.name.text, program.sheet_name)) continue;
      for (const VariableDraft& variable : sheet.declarations.variables) add_words(variable.start.text);
      for (const RuleDraft& rule : sheet.rules) {
        for (const Cell* cell : {&rule.on, &rule.guard, &rule.condition, &rule.action, &rule.target})
          add_words(cell->text);
      }
    }
  }

  // Adds the words that follow a dot, or that stand anywhere after `spawn`.
  void add_words(std::string_view text) {
    bool has_spawn = false;
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view word = text.substr(at, word_length(text.substr(at)));
      if (has_spawn || (at > 0 && text[at - 1] == '.')) of_agents_.add(word, true);
      has_spawn = has_spawn || same_name(word, "spawn");
      at += std::max<std::size_t>(word.size(), 1);
    }
  }

  NameTable<bool> of_agents_;  // read with a dot, or set by a spawn
  NameTable<bool> shared_;
  bool uses_all_shared_;
};

class NameUsage {
 public:
  NameUsage(const Program& program, const Code& table_code, const OutsideUses& outside)
      : program_(program),
        outside_(outside),
        variables_(program_.variables().size()),
        constants_(program_.constants.size()) {
    mark_used(program_.code);
    mark_used(table_code);
    for (const Expression& constant : program_.constants) mark_used(constant.result);
    for (const SlotInfo& variable : program_.variables()) mark_used(variable.start.value_or(Expression{}).result);
    for (const Transition& transition : program_.transitions) mark_used(transition.weight.result);
    for (const Rule& rule : program_.rules) {
      mark_used(rule.guard.result);
      mark_used(rule.keep_time.value_or(Expression{}).result);
      has_cpp_ = has_cpp_ || runs_cpp(program_, rule);
    }
    read_text();
  }

  void mark_used(Operand operand) {
    if (operand.space() == Space::agent && operand.index() < variables_.size()) variables_[operand.index()] = true;
    if (operand.space() == Space::constant) constants_[operand.index()] = true;
  }

  void mark_used(const std::string& name) {
    const Symbol* symbol = program_.symbols.find(name);
    if (symbol == nullptr || (symbol->kind != Symbol::Kind::constant && symbol->kind != Symbol::Kind::variable)) return;
    mark_used(Operand{symbol->kind == Symbol::Kind::constant ? Space::constant : Space::agent, symbol->index});
  }

  bool has_formula(std::string_view name, std::uint32_t part) const {
    const Symbol* symbol = program_.find_symbol(name, part);
    return symbol != nullptr ? symbol->kind == Symbol::Kind::formula
                             : program_.find_symbol(function_key(name), part) != nullptr;
  }

  bool may_read_formula(std::string_view name) const {
    return has_cpp_ || in_text_.contains(name) || in_rules_.contains(name);
  }

  bool may_use(std::string_view name, std::uint32_t part = 0) const {
    const Symbol* symbol = program_.find_symbol(name, part);
    if (symbol == nullptr || symbol->kind == Symbol::Kind::option) return false;
    if (has_cpp_ || in_text_.contains(name)) return true;
    if (symbol->kind == Symbol::Kind::formula) return may_read_formula(name);
    if (symbol->kind == Symbol::Kind::constant) return constants_[symbol->index];
    if (outside_.uses(name, symbol->kind)) return true;
    if (symbol->kind == Symbol::Kind::shared) return false;
    return variables_[symbol->index] || is_for_the_game(program_.variables()[symbol->index]);
  }

 private:
  // The code has nothing of a formula that no row reads, nor of a value that an heir or a `with` has replaced.
  void read_text() {
    const ChartDraft& chart = *program_.source;
    for (const Formula& formula : program_.formulas) {
      if (formula.draft) add_read_names(formula.draft->start.text, in_text_);
    }
    std::vector<bool> is_first_use(std::max<std::size_t>(chart.layers.size(), 1), true);
    NameTable<bool> sheets;
    for (std::uint32_t layer = 1; layer < chart.layers.size(); ++layer) {
      is_first_use[layer] = sheets.add(chart.layers[layer].sheet, true);
      if (!is_first_use[layer]) continue;
      const Declarations& declared = chart.layers[layer].declarations;
      for (const ConstantDraft& constant : declared.constants) add_read_names(constant.value.text, in_text_);
      for (const VariableDraft& variable : declared.variables) add_read_names(variable.start.text, in_text_);
    }
    for (const RuleDraft& rule : chart.rules) {
      if (!is_first_use[rule.layer]) continue;
      add_names_in_settings(rule.kind.text, in_text_);
      if (!program_.formulas.empty()) add_read_names(rule, in_rules_);
    }
  }

  void mark_used(const Code& code) {
    for (const Instruction& instruction : code.instructions) {
      for (const Operand operand : {instruction.out, instruction.a, instruction.b, instruction.c}) mark_used(operand);
    }
    // The fields of an input are arguments of no instruction.
    for (const Argument& argument : code.arguments) mark_used(argument.value);
  }

  // A variable is the only way for the game to learn an agent's `index`.
  bool is_for_the_game(const SlotInfo& variable) const {
    const std::span<const Instruction> start =
        variable.start.value_or(Expression{}).code.of(program_.code.instructions);
    return variable.getter || (start.size() == 1 && start[0].op == Op::index);
  }

  const Program& program_;
  const OutsideUses& outside_;
  std::vector<bool> variables_;
  std::vector<bool> constants_;
  NameTable<bool> in_text_;   // the names that formulas and replaced values read
  NameTable<bool> in_rules_;  // only if the chart has formulas
  bool has_cpp_ = false;
};

// The constants that the starts of shared variables name, and those that the counts of the agents table name.
NameTable<bool> find_global_uses(const WorldProgram& compiled, const WorldDraft& world) {
  NameTable<bool> used;
  const auto add = [&](const Cell& cell) {
    for (Lexer lexer{cell.text, false}; lexer.peek().kind != Token::Kind::end;) used.add(lexer.take().text, true);
  };
  for (const AgentDraft& agent : world.agents) add(agent.count);
  std::set<const Program*> seen{nullptr};  // A Builder's chart has globals of its own.
  for (const WorldProgram::Chart& chart : compiled.charts) {
    const Program* globals = chart.program->world_names->globals.get();
    if (!seen.insert(globals).second) continue;
    for (const VariableDraft& variable : globals->source->declarations.variables) add(variable.start);
  }
  return used;
}

// The formulas that the inputs table may read.
NameTable<bool> find_names_in_inputs(const WorldDraft& world) {
  NameTable<bool> names;
  for (const InputDraft& input : world.inputs) {
    for (const Cell* cell : {&input.value, &input.action}) add_read_names(cell->text, names);
  }
  return names;
}

// One use of a sheet's declarations.
struct DeclarationUser {
  const NameUsage* usage;
  std::uint32_t part = 0;
};

struct UsedSheet {
  std::vector<const Declarations*> versions;  // A Builder may add to a sheet.
  std::vector<DeclarationUser> users;
};

void warn_of_unused(const Declarations& declared, std::span<const DeclarationUser> users, const NameTable<bool>& used,
                    const NameTable<bool>& in_inputs, Diagnostics& diagnostics) {
  const auto is_used = [&](std::string_view name, const auto& uses_it) {
    return name.starts_with('_') || diagnostics.full_of_warnings() || std::any_of(users.begin(), users.end(), uses_it);
  };
  const auto report = [&](const Cell& cell, std::string_view name, const std::string& noun) {
    diagnostics.warning(cell, name,
                        "the " + noun + " " + quoted(name) +
                            " is never used; remove it or, if it is for the game alone, start its name with '_'");
  };
  const auto check = [&](const Cell& name, const std::string& noun) {
    const auto uses_it = [&](const DeclarationUser& user) { return user.usage->may_use(name.text, user.part); };
    if (!used.contains(name.text) && !is_used(name.text, uses_it)) report(name, name.text, noun);
  };
  for (const ConstantDraft& constant : declared.constants) check(constant.name, "constant");
  for (const VariableDraft& variable : declared.variables) {
    const std::string_view name = syntax::parse_formula_head(variable.name.text).name;
    const auto reads_it = [&](const DeclarationUser& user) { return user.usage->may_read_formula(name); };
    // An heir may leave out the type of a formula that it replaces.
    if (!is_formula(variable) &&
        !(variable.type.blank() && !users.empty() && users[0].usage->has_formula(name, users[0].part))) {
      check(variable.name, "variable");
    } else if (!in_inputs.contains(name) && !is_used(name, reads_it)) {
      report(variable.name, name, "formula");
    }
  }
}

// A used sheet is judged through all of its users.
std::map<std::string, UsedSheet> list_sheets(const WorldProgram& compiled, std::span<const NameUsage> usages,
                                             bool is_whole_world) {
  std::map<std::string, UsedSheet> sheets;
  for (std::size_t number = 0; number < usages.size(); ++number) {
    const ChartDraft& chart = *compiled.charts[number].program->source;
    UsedSheet& own = sheets[fold(chart.name.text)];
    own.versions.push_back(&chart.declarations);
    own.users.push_back({&usages[number]});
    for (std::uint32_t layer = 1; is_whole_world && layer < chart.layers.size(); ++layer) {
      UsedSheet& sheet = sheets[fold(chart.layers[layer].sheet)];
      if (sheet.versions.empty()) sheet.versions.push_back(&chart.layers[layer].declarations);
      sheet.users.push_back({&usages[number], chart.part_of(layer)});
    }
  }
  return sheets;
}

}  // namespace

void warn_of_unused_names(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& diagnostics) {
  const OutsideUses outside{compiled, world != nullptr};
  std::vector<NameUsage> usages;
  usages.reserve(compiled.charts.size());
  for (const WorldProgram::Chart& chart : compiled.charts) usages.emplace_back(*chart.program, chart.code, outside);
  for (const AgentRow& row : compiled.agents) {
    for (const StartOverride& start : row.starts) usages[row.chart].mark_used(start.value.result);
  }
  for (const ChartInput& input : compiled.chart_inputs) {
    usages[input.chart].mark_used(input.code.value.result);
    if (input.time.expression) usages[input.chart].mark_used(input.time.expression->expression.result);
  }
  // Charts may share the code of an input for all agents.
  for (const ChartClasses& classes : compiled.chart_classes) {
    for (NameUsage& usage : usages) {
      for (const std::string& name : classes.names) usage.mark_used(name);
    }
  }
  const NameTable<bool> in_inputs = world == nullptr ? NameTable<bool>{} : find_names_in_inputs(*world);
  for (const auto& [name, sheet] : list_sheets(compiled, usages, world != nullptr)) {
    for (const Declarations* declared : sheet.versions)
      warn_of_unused(*declared, sheet.users, {}, in_inputs, diagnostics);
  }
  if (world == nullptr) return;
  std::vector<DeclarationUser> all_charts;
  all_charts.reserve(usages.size());
  for (const NameUsage& usage : usages) all_charts.push_back({&usage});
  warn_of_unused(world->shared, all_charts, find_global_uses(compiled, *world), in_inputs, diagnostics);
}

}  // namespace stance::detail::checks

#include "compiler/world_program.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/compile.hpp"

namespace stance::detail {
namespace {

class WorldCompiler {
 public:
  WorldCompiler(const Draft& world, Compilation& compilation, const ConstantEvaluator& evaluate)
      : draft_(world), world_(tables_of(world)), errors_(compilation), evaluate_(evaluate) {}

  WorldProgram run(std::span<const std::shared_ptr<const Program>> built) {
    if (world_.charts.empty() && built.empty()) {
      errors_.error(world_.origin, "no rules were found: a chart needs a header row such as 'state,on,if,do,to'");
      return {};
    }
    read_names(built);
    add_charts(built);
    check_unreached_sheets();
    if (errors_.exhausted() || errors_.has_unread_use) return {};
    read_agents();
    if (!errors_.failed()) warn_of_unused_roles();
    compile_inputs(world_, result_, errors_);
    return std::move(result_);
  }

 private:
  Unit unit(std::uint32_t chart) { return {*result_.charts[chart].program, result_.charts[chart].code, errors_}; }

  template <class Names>
  std::string suggest(std::string_view name, const Names& candidates, std::string_view otherwise = {}) const {
    return errors_.full() ? std::string{} : Suggestion{name}.consider_all(candidates).text(otherwise);
  }

  void read_names(std::span<const std::shared_ptr<const Program>> built) {
    Catalog::Sources sources{&world_};
    has_group_column_ = has_group_column(world_);
    for (const auto& program : built) {
      sources.built.push_back(program.get());
      for (const Layer& layer : program->source->layers) {
        if (layer.use != nullptr) used_sheets_.add(layer.sheet, true);
      }
      has_group_column_ = has_group_column_ && program->find_variable(Name{"group"}) == nullptr;
    }
    errors_.catalog = Catalog{std::move(sources)};
    const auto names = std::make_shared<WorldNames>(read_world_names(world_, used_sheets_, errors_));
    if (has_group_column_) read_group_column(world_, *names, errors_);
    names->globals = compile_globals(world_, {}, *names, errors_);
    result_.world_names = names;
  }

  void add_charts(std::span<const std::shared_ptr<const Program>> built) {
    // A sheet that is only used, or that is only the base of variants, may need their names. It is not compiled alone.
    NameTable<bool> named;
    NameTable<bool> bases;
    for (const AgentDraft& agent : world_.agents) named.add(agent.chart.text, true);
    for (const auto& program : built) {
      if (!same_name(program->name, program->sheet_name) && !named.contains(program->sheet_name))
        bases.add(program->sheet_name, true);
    }
    for (const std::string& sheet : used_sheets_.names()) {
      if (!named.contains(sheet)) bases.add(sheet, true);
    }
    for (const ChartDraft& chart : world_.charts) {
      if (!bases.contains(chart.name.text)) charts_.add(chart.name.text, size_of(charts_.names()));
    }
    for (const auto& program : built) charts_.add(program->name, size_of(charts_.names()));
    result_.charts.resize(charts_.names().size());
    for (const auto& program : built) {
      const auto earlier = std::exchange(result_.charts[*charts_.find(program->name)].program, program);
      if (earlier != nullptr && earlier != program) shared_names_.push_back(program->name);
    }
    for (const ChartDraft& chart : world_.charts) {
      const std::uint32_t* number = charts_.find(chart.name.text);
      if (number == nullptr || result_.charts[*number].program != nullptr || errors_.exhausted()) continue;
      const std::shared_ptr<Program> program =
          compile_chart({shared_tables_of(draft_), &chart}, world_.shared, library_, result_.world_names, errors_);
      program->sheets = shared_tables_of(draft_);
      result_.charts[*number].program = program;
    }
  }

  // Sheets that use one another in a circle are all used, so perhaps none of them has been compiled.
  void check_unreached_sheets() {
    NameTable<bool> reached;
    const auto note = [&](const ChartDraft& chart) {
      for (const Layer& layer : chart.layers) reached.add(layer.sheet, true);
    };
    for (const WorldProgram::Chart& chart : result_.charts) {
      if (chart.program != nullptr) note(*chart.program->source);
    }
    for (const ChartDraft& sheet : world_.charts) {
      if (errors_.failed() || !used_sheets_.contains(sheet.name.text) || reached.contains(sheet.name.text) ||
          charts_.contains(sheet.name.text))
        continue;
      if (const std::shared_ptr<const ChartDraft> expanded = declare_states(sheet, &library_, errors_).expanded)
        note(*expanded);
    }
  }

  // If a role's name is misspelt, its sheet would run without the game's C++.
  void warn_of_unused_roles() {
    NameTable<bool> sheets;
    for (const ChartDraft& chart : world_.charts) sheets.add(chart.name.text, true);
    for (std::uint32_t chart = 0; chart < result_.charts.size(); ++chart) {
      const Program& program = *result_.charts[chart].program;
      if (used_charts_.contains(chart) || sheets.contains(program.sheet_name)) continue;
      errors_.warn_game(Cell{{}, world_.origin},
                        "the role " + quoted(program.name) + " replaces no sheet, and no agent has it");
    }
    for (const std::string& name : shared_names_) {
      errors_.warn_game(Cell{{}, world_.origin},
                        "several charts are called " + quoted(name) +
                            ", and the tables use only the last; give each a name of its own with Builder::named");
    }
  }

  void read_agents() {
    for (const AgentDraft& agent : world_.agents) {
      if (!errors_.exhausted()) add_agent_row(agent);
    }
    if (world_.agents.empty()) {
      for (const std::string& chart : charts_.names()) {
        if (!used_sheets_.contains(chart)) add_agent_row({.name = {chart, world_.origin}, .chart = {chart}});
      }
    }
  }

  void add_agent_row(const AgentDraft& agent) {
    AgentRow row;
    row.name = agent.name.text;
    row.is_group = !agent.count.blank();
    row.cell = row.is_group ? agent.count : agent.name;
    if (row.is_group) {
      row.count = read_count(agent.count);
      row.groups.push_back(hash_name(row.name));
    }
    for (const std::string_view group : has_group_column_ ? listed_groups(agent) : std::vector<std::string_view>{}) {
      if (!row.joins(hash_name(group))) row.groups.push_back(hash_name(group));
    }
    if (const std::uint32_t* chart = charts_.find(agent.chart.text)) {
      row.chart = *chart;
      used_charts_.insert(*chart);
      for (const StartDraft& start : agent.starts) {
        if (!has_group_column_ || !is_group_cell(start)) add_start(start, row);
      }
    } else if (agent.chart.blank()) {
      errors_.error(agent.chart, quoted(row.name) + " needs a chart");
    } else {
      errors_.error(agent.chart, "unknown chart " + quoted(agent.chart.text) +
                                     suggest(agent.chart.text, charts_.names(), "; a chart is named after its sheet"));
    }
    std::sort(row.starts.begin(), row.starts.end(),
              [](const StartOverride& a, const StartOverride& b) { return a.variable < b.variable; });

    result_.agent_rows.add(row.name, size_of(result_.agents));
    result_.agents.push_back(std::move(row));
  }

  std::uint64_t read_count(const Cell& cell) {
    if (const std::optional<std::uint64_t> count = whole_number(cell.text)) return *count;
    const std::string wanted = "a count must be a whole number, 0 or more, but this is ";
    if (cell.text.find_first_not_of("0123456789.,-") == std::string::npos) {
      errors_.error(cell, wanted + quoted(cell.text));
      return 1;
    }
    const Program& globals = *result_.world_names->globals;
    Code code;
    const Expression expression =
        compile_as(Type::integer, {globals, code, errors_}, cell, {.constant = true, .global = true});
    if (errors_.failed() || !evaluate_) return 0;
    const std::int32_t count = as_int(evaluate_(globals, code, expression));
    if (count < 0) errors_.error(cell, wanted + std::to_string(count));
    return static_cast<std::uint64_t>(std::max(count, 0));
  }

  bool is_any_variable(const std::string& name) const {
    return std::any_of(result_.charts.begin(), result_.charts.end(),
                       [&](const WorldProgram::Chart& chart) { return chart.program->symbols.find(name) != nullptr; });
  }

  void add_start(const StartDraft& start, AgentRow& row) {
    const Unit target = unit(row.chart);
    const std::string& name = start.variable->text;
    const Symbol* symbol = target.program.symbols.find(name);
    if (symbol != nullptr && symbol->kind == Symbol::Kind::shared)
      return errors_.error(start.value,
                           quoted(name) + " is shared, so it has one start, which is in its variables table");
    if (symbol == nullptr || symbol->kind != Symbol::Kind::variable) {
      std::string hint = suggest(name, target.program.symbols.names());
      if (symbol != nullptr && symbol->kind == Symbol::Kind::formula) hint = "; it is a formula, which holds no data";
      if (symbol == nullptr && same_name(name, "timescale"))
        hint = "; set 'timescale' in an 'enter' row, or in an input";
      if (same_name(name, "groups")) hint = "; to list groups, call the column 'group'";
      if (same_name(name, "group"))
        hint = "; it lists no groups while a chart has a variable of that name, so rename the variable";
      errors_.error(
          is_any_variable(name) ? start.value : *start.variable,
          "the column " + quoted(name) + " is not a variable of the chart " + quoted(target.program.name) + hint);
      return;
    }
    const Scope scope{.start = true, .variables = symbol->index};
    row.starts.push_back({symbol->index, compile_as(symbol->type, target, start.value, scope)});
  }

  const Draft& draft_;
  const WorldDraft& world_;
  const Library library_ = library_of(world_);
  Compilation& errors_;
  const ConstantEvaluator& evaluate_;
  bool has_group_column_ = false;
  NameTable<bool> used_sheets_ = used_sheets(world_);  // by any sheet or built chart
  WorldProgram result_;
  NameTable<std::uint32_t> charts_;
  std::vector<std::string> shared_names_;  // those that several built charts have
  std::set<std::uint32_t> used_charts_;    // those that the agents table names
};

}  // namespace

WorldProgram compile_world(const Draft& world, std::span<const std::shared_ptr<const Program>> built,
                           Compilation& compilation, const ConstantEvaluator& evaluate) {
  return WorldCompiler{world, compilation, evaluate}.run(built);
}

}  // namespace stance::detail

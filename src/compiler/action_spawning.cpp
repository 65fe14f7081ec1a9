// Lowers `spawn` and `remove`.
#include "compiler/actions.hpp"
#include "compiler/name_advice.hpp"

namespace stance::detail {
namespace {

std::string explain_unspawnable(std::string_view name, const WorldNames& names) {
  const NameKind* kind = names.agents.find(name);
  const std::string advice = advice_about_chart_name(name, names);
  if (kind != nullptr && *kind == NameKind::agent && !advice.empty()) return quoted(name) + " is one agent" + advice;
  if (kind != nullptr && *kind == NameKind::agent)
    return quoted(name) + " is one agent; to spawn it, give its row of the agents table a count, which may be 0";
  if (kind != nullptr || same_name(name, "all"))
    return quoted(name) + " is a group, but not a row of the agents table; name the row that the newcomer belongs to";
  const std::string problem = "the agents table has no row " + quoted(name);
  if (!advice.empty()) return problem + advice;
  return problem +
         Suggestion{name}.consider_all(names.counted_rows.names()).text("; add a row with a count, which may be 0");
}

std::string explain_unsettable(std::string_view name, const Program& chart) {
  const Symbol* symbol = chart.symbols.find(name);
  if (symbol != nullptr && symbol->kind == Symbol::Kind::shared)
    return quoted(name) + " is shared, so a newcomer has no value of its own; set it in a separate action";
  if (symbol != nullptr && symbol->kind == Symbol::Kind::formula)
    return quoted(name) + " is a formula, which holds no data, so it cannot be set";
  if (symbol == nullptr && same_name(name, "timescale"))
    return "'with' cannot set 'timescale'; let the newcomer set it in an 'enter' row";
  Suggestion suggestion{name};
  for (const SlotInfo& known : chart.variables()) suggestion.consider(known.name);
  return quoted(name) + " is not a variable of the chart " + quoted(chart.name) +
         suggestion.text("; declare it in that chart's variables table");
}

}  // namespace

void ActionCompiler::spawn(const syntax::Action& action) {
  if (action.operands.empty()) return;
  const std::string_view row = action.operands[0].word;
  out_.require_world(action.word, quoted(action.word));
  const WorldNames& names = *out_.program().world_names;
  const std::string* chart_name = names.counted_rows.find(row);
  if (chart_name == nullptr) out_.error(row, out_.errors().full() ? "" : explain_unspawnable(row, names));

  SpawnSite site{.row = out_.agent_name(row), .origin = out_.cell().place};
  const syntax::Expression* count = clause(action, "count");
  const Typed how_many =
      count == nullptr ? out_.literal(Type::integer, 1) : out_.convert(Type::integer, expressions_.compile(*count));
  if (const syntax::Expression* with = clause(action, "with"); with != nullptr && chart_name != nullptr) {
    if (const Program* const* chart = out_.catalog().charts().find(*chart_name)) {
      set_starts(*with, **chart, site);
    } else {
      out_.error(with->prefix, "'with' needs the variables of the chart " + quoted(*chart_name) + ", which the row " +
                                   quoted(row) + " names, but no sheet has that name");
    }
  }
  const auto finished = std::make_shared<const SpawnSite>(std::move(site));
  out_.add({.op = Op::spawn, .a = how_many.operand, .item = append(out_.code().spawn_sites, finished)});
}

// The spawn itself runs this code, once for each newcomer. So a skip passes over it.
void ActionCompiler::set_starts(const syntax::Expression& list, const Program& chart, SpawnSite& site) {
  const std::uint32_t skip = append(out_.code().instructions, {.op = Op::skip_if, .a = literal_true});
  std::vector<Typed> values;
  const auto set = [&](std::string_view name, const syntax::Expression& node) {
    const SlotInfo* variable = chart.find_variable(Name{name});
    if (variable == nullptr) {
      out_.catalog().lacks_names() ? out_.follow_on_error(name)
                                   : out_.error(name, out_.errors().full() ? "" : explain_unsettable(name, chart));
      expressions_.compile(node);
      return;
    }
    values.push_back(expressions_.setting_value(out_.import_type(chart, variable->type), node));
    site.variables.push_back(
        {Property::Kind::variable, variable->name, variable->type, hash_name(name), variable->key});
  };
  const std::string example = chart.variables().empty() ? "hp" : chart.variables()[0].name;
  expressions_.for_each_setting(list, "; list the newcomer's variables, as in '" + example + " = ...'", set);
  site.value_code = added_since(skip + 1, out_.code().instructions);
  site.arguments = out_.add_arguments(values);
  out_.code().instructions[skip].item = site.value_code.count;
}

void ActionCompiler::remove(const syntax::Action& action) {
  if (action.operands.empty()) return;
  const syntax::Expression& who = action.operands[0];
  out_.require_world(action.word, quoted(action.word));
  if (expressions_.is_group(who)) {
    out_.add({.op = Op::remove_group, .item = append(out_.code().names, out_.agent_name(who.word))});
  } else {
    out_.add({.op = Op::remove, .a = out_.convert(Type::agent, expressions_.compile(who)).operand});
  }
}

}  // namespace stance::detail

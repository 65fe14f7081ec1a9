// Lowers count, sum, lowest, highest and pick, and the `where` of a send.
#include <algorithm>

#include "base/text.hpp"
#include "compiler/expressions.hpp"
#include "compiler/name_advice.hpp"
#include "compiler/query_splitter.hpp"

namespace stance::detail {

namespace {

std::string explain_not_a_group(std::string_view text, const Program& program) {
  constexpr std::string_view groups =
      "; use 'all', a row of the agents table that has a count, or a name in its 'group' column";
  if (const std::string advice = advice_about_chart_name(text, *program.world_names); !advice.empty())
    return quoted(text) + " is a chart, not a group" + advice;
  const NameTable<NameKind>& names = program.world_names->agents;
  const Symbol* symbol = program.symbols.find(text);
  if (names.contains(text) || (symbol != nullptr && symbol->type == Type::agent) || same_name(text, "self") ||
      same_name(text, "sender"))
    return quoted(text) + " is one agent, not a group; test it with a dot in 'if', or" + std::string{groups.substr(1)};
  Suggestion suggestion{text};
  for (const std::string& name : names.names()) {
    if (*names.find(name) == NameKind::group) suggestion.consider(name);
  }
  return quoted(text) + " is not a group" + suggestion.consider("all").text(groups);
}

}  // namespace

bool ExpressionCompiler::is_group(const syntax::Expression& node) const {
  if (node.kind != syntax::Expression::Kind::name || find_argument(node.word) != nullptr) return false;
  const NameKind* kind = out_.program().world_names->agents.find(node.word);
  return same_name(node.word, "all") || (kind != nullptr && *kind == NameKind::group);
}

// If the node names a group that may be searched here, it becomes the last of Code::groups.
bool ExpressionCompiler::check_group(const syntax::Expression& node, std::string_view whole) {
  if (!may_look_at_others(whole)) return false;
  if (scope_.member) {
    out_.error(whole,
               "a group function cannot stand inside another, or after 'where'; put its result in a variable first");
    return false;
  }
  if (node.kind == syntax::Expression::Kind::error) {
    lower(node);
    return false;
  }
  if (!is_group(node)) {
    out_.error(node.text, out_.errors().full() ? "" : explain_not_a_group(node.text, out_.program()));
    return false;
  }
  if (!same_name(node.word, "all")) out_.require_world(node.word, "the group " + quoted(node.word));
  out_.code().groups.push_back(out_.agent_name(node.word));
  return true;
}

std::optional<Typed> ExpressionCompiler::group_function(const syntax::Expression& node) {
  const auto function = std::find_if(group_functions.begin(), group_functions.end(),
                                     [&](const GroupFunction& one) { return same_name(one.name, node.word); });
  if (function == group_functions.end()) return std::nullopt;
  const std::vector<syntax::Expression>& arguments = node.operands;
  if (!arguments.empty() && arguments.back().kind == syntax::Expression::Kind::error) {
    // Only the syntax error is reported. It may hold an `it`, which is no further mistake.
    const std::optional<Operand> outer = std::exchange(scope_.member, out_.new_temporary());
    lower(arguments.back());
    scope_.member = outer;
    return Typed{};
  }
  const std::size_t least = function->has_measure ? 2 : 1;
  if (arguments.size() < least || arguments.size() > least + 1) {
    const std::string start = std::string{function->name} + (function->has_measure ? "(enemies, it.hp" : "(enemies");
    return out_.error(node.text, quoted(node.word) + " takes a group" + (function->has_measure ? ", a number" : "") +
                                     " and perhaps a test, as in " + start + ") or " + start + ", it.hp > 0)");
  }
  const syntax::Expression* test = arguments.size() > least ? &arguments.back() : nullptr;
  if (function->kind == Query::Kind::count && test == nullptr) {
    if (!check_group(arguments[0], node.text)) return Typed{};
    return out_.compute(Type::integer, {.op = Op::count, .item = size_of(out_.code().groups) - 1});
  }
  const std::shared_ptr<Query> compiled =
      query(function->kind, arguments[0], test, function->has_measure ? &arguments[1] : nullptr, node.text);
  if (compiled == nullptr) return Typed{};
  const bool picks = function->kind == Query::Kind::list;
  if (picks) check_draw("pick", {}, node.text);
  const bool gives_number = function->kind == Query::Kind::count || function->kind == Query::Kind::sum;
  return out_.compute(gives_number ? compiled->type : Type::agent,
                      {.op = picks ? Op::pick : Op::query,
                       .item = append<std::shared_ptr<const Query>>(out_.code().queries, compiled)});
}

std::shared_ptr<Query> ExpressionCompiler::query(Query::Kind kind, const syntax::Expression& group,
                                                 const syntax::Expression* test, const syntax::Expression* measure,
                                                 std::string_view whole) {
  if (!check_group(group, whole)) return nullptr;
  const Program& program = out_.program();
  if ((test != nullptr || measure != nullptr) &&
      (find_symbol("it") != nullptr || find_argument("it") != nullptr || program.world_names->agents.contains("it"))) {
    out_.error(whole, "'it' must name the member here, but a sheet has declared that name; rename it there");
    return nullptr;
  }
  auto result = std::make_shared<Query>(Query{.kind = kind, .group = out_.code().groups.back()});
  result->text = whole.substr(0, limits::name_bytes);
  Query::Loop loop{out_.new_temporary(), {}, {}};
  const auto since = [&](std::uint32_t start) { return added_since(start, out_.code().instructions); };
  const std::uint32_t start = out_.here();
  scope_.member = loop.member;
  ++members_;
  loop.test.result = test == nullptr ? literal_true : out_.convert(Type::boolean, lower(*test)).operand;
  loop.test.code = since(start);
  if (measure != nullptr) {
    Typed value = lower(*measure);
    result->type = out_.unify({&value, 1}, true, measure->text);
    loop.measure.result = value.operand;
  }
  loop.measure.code = since(loop.test.code.end());
  --members_;
  scope_.member.reset();

  const std::span<const Instruction> code = since(start).of(out_.code().instructions);
  if (std::any_of(code.begin(), code.end(), [](const Instruction& step) { return step.op == Op::function; })) {
    result->loop = loop;
    out_.skip_loop(result);
  } else {
    QuerySplitter{out_, *result}.split(loop);
  }
  out_.errors().spend(out_.errors().operations, 16 + result->member_code.size() + result->mixed_code.size(),
                      out_.cell());
  return result;
}

}  // namespace stance::detail

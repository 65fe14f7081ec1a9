// Compiles the constants and variables tables.
#include <algorithm>

#include "chart/compile.hpp"
#include "chart/expression.hpp"
#include "chart/names.hpp"

namespace stance::detail {
namespace {

std::string_view noun(Symbol::Kind kind) {
  return kind == Symbol::Kind::constant ? "a constant" : kind == Symbol::Kind::option ? "an option" : "a variable";
}

class Declarer {
 public:
  Declarer(Program& program, Compilation& compilation)
      : program_(program), errors_(compilation), unit_{program, program.code, compilation} {}

  void constant(const ConstantDraft& constant) {
    if (errors_.exhausted()) return;
    Compiled value{{}, Type::unknown};
    if (constant.value.blank()) {
      errors_.error(constant.value, "the constant " + quoted(constant.name.text) + " needs a value");
    } else {
      value = compile_any(unit_, constant.value, constant.value.text, {.constant = true});
    }
    declare(constant.name, constant.name.text, {Symbol::Kind::constant, value.type, size_of(program_.constants)});
    program_.constants.push_back(value.expression);
  }

  void variable(const VariableDraft& draft) {
    if (errors_.exhausted()) return;
    VariableInfo variable{draft.name.text, draft.type.blank() ? Type::integer : read_type(draft.type)};
    const Cell& start = draft.start;
    if (!start.blank() && draft.type.blank()) {
      const Compiled value = compile_any(unit_, start, start.text, {.start = true});
      variable.type = value.type;
      variable.start = value.expression;
    } else if (!start.blank() && variable.type != Type::unknown) {
      variable.start = compile_as(variable.type, unit_, start, start.text, {.start = true});
    }
    declare(draft.name, draft.name.text, {Symbol::Kind::variable, variable.type, size_of(program_.variables)});
    program_.variables.push_back(std::move(variable));
  }

 private:
  void declare(const Cell& cell, std::string_view name, const Symbol& symbol) {
    if (!errors_.spend(errors_.declarations, 1, cell)) return;
    // A faulty name is still declared, so that each use of it is not blamed as well.
    const bool sound = check_name(name, noun(symbol.kind), cell, errors_);
    std::string other;
    if (const CastKind* cast = program_.vocabulary->cast.find(name)) {
      other =
          *cast == CastKind::group ? "a group" : "an agent (without an agents table, each chart gives its name to one)";
    }
    if (!program_.symbols.add(name, symbol)) other = noun(program_.symbols.find(name)->kind);
    if (sound && !other.empty())
      errors_.error(cell, name, quoted(name) + " is declared twice: it already names " + other);
  }

  Type read_type(const Cell& cell) {
    if (const std::optional<Type> type = basic_type(cell.text)) return *type;
    const std::vector<std::string_view> options = split(cell.text, ',');
    if (options.size() > 1) return option_list(cell, options);
    const auto names = {"int", "float", "bool", "agent"};
    const std::string_view hint = "; use int, float, bool, agent, or a list of options such as 'calm, angry'";
    errors_.error(cell, "unknown type " + quoted(cell.text) + Suggestion{cell.text}.consider_all(names).text(hint));
    return Type::unknown;
  }

  Type option_list(const Cell& cell, const std::vector<std::string_view>& options) {
    if (const Symbol* first = program_.symbols.find(options[0]);
        first != nullptr && first->kind == Symbol::Kind::option) {
      const std::vector<std::string>& known = program_.options(first->type);
      if (std::equal(known.begin(), known.end(), options.begin(), options.end(), same_name)) return first->type;
    }
    const auto type =
        static_cast<Type>(static_cast<std::uint32_t>(Type::first_options) + size_of(program_.option_lists));
    program_.option_lists.emplace_back(options.begin(), options.end());
    for (std::uint32_t index = 0; index < options.size(); ++index) {
      declare(cell, options[index], {Symbol::Kind::option, type, index});
    }
    return type;
  }

  Program& program_;
  Compilation& errors_;
  Unit unit_;
};

}  // namespace

void declare_data(const Declarations& shared, const Declarations& own, Program& program, Compilation& compilation) {
  Declarer declarer{program, compilation};
  for (const Declarations* sheet : {&shared, &own}) {
    for (const ConstantDraft& constant : sheet->constants) declarer.constant(constant);
  }
  for (const Declarations* sheet : {&shared, &own}) {
    for (const VariableDraft& variable : sheet->variables) declarer.variable(variable);
  }
}

}  // namespace stance::detail

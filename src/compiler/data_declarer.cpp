#include "compiler/data_declarer.hpp"

#include <algorithm>

#include "syntax/names.hpp"

namespace stance::detail {

namespace {

// The word of a type that was probably meant as a leading `shared`, or nothing. It is never part of a valid type.
std::string_view word_meant_as_shared(std::string_view type) {
  const std::vector<std::string_view> options = split(type, ',');
  const std::vector<std::string_view> words = split(options[0], ' ');
  if (options.size() > 1 && words.size() == 1) return {};
  if (same_name(words[0], "global") || !Suggestion{words[0]}.consider("shared").text().empty()) return words[0];
  return words.size() > 1 && same_name(words.back(), "shared") ? words.back() : std::string_view{};
}

}  // namespace

DataDeclarer::DataDeclarer(Program& program, Compilation& errors, bool is_globals)
    : program_(program), errors_(errors), unit_{program, program.code, errors}, is_globals_(is_globals) {
  if (!program.has_exact_names) return;
  program.symbols.keep_case();
  bound_.keep_case();
}

void DataDeclarer::constant(const ConstantDraft& constant) {
  if (errors_.exhausted()) return;
  TypedExpression value;
  if (constant.value.blank()) {
    errors_.error(constant.value, "the constant " + quoted(constant.name.text) + " needs a value");
  } else {
    value = compile_any(unit_, constant.value, {.constant = true});
  }
  declare(constant.name, constant.name.text, {Symbol::Kind::constant, value.type, size_of(program_.constants)});
  program_.constants.push_back(value.expression);
}

void DataDeclarer::add_bindings(const Bindings& bindings) {
  for (const CallDraft& call : bindings.calls) {
    if (!program_.calls.add(call.name.text, call)) errors_.error(call.name, quoted(call.name.text) + " is bound twice");
  }
  for (const BindingDraft& binding : bindings.variables) {
    if (!bound_.add(binding.name.text, &binding))
      errors_.error(binding.name, quoted(binding.name.text) + " is bound twice");
  }
}

// Every chart knows every shared variable, and its options.
void DataDeclarer::shared_variables() {
  const Program* globals = program_.world_names->globals.get();
  for (const SlotInfo& variable : program_.shared_variables()) {
    if (errors_.exhausted()) return;
    const VariableDraft& draft = globals->source->declarations.variables[variable.slot];
    Type type = variable.type;
    if (type >= Type::first_options)
      type = option_list(draft.type, {globals->options(type).begin(), globals->options(type).end()});
    declare(draft.name, draft.name.text, {Symbol::Kind::shared, type, variable.slot});
    if (const BindingDraft* const* binding = bound_.find(variable.name))
      errors_.error((*binding)->name, quoted(variable.name) + " is shared, so it cannot be bound to one owner");
  }
}

// The type that a declaration gives, if another has replaced it.
Type DataDeclarer::declared_type(const VariableDraft& draft, const Scope& scope) {
  if (!draft.type.blank()) return read_type(draft.type, type_text(draft));
  if (const BindingDraft* const* binding = bound_.find(draft.name.text);
      binding != nullptr && (draft.start.blank() || !(*binding)->type.is_enum))
    return (*binding)->type.type;
  Code unused;
  return draft.start.blank() ? Type::integer : compile_any({program_, unused, errors_}, draft.start, scope).type;
}

SlotInfo DataDeclarer::compile_variable(const VariableDraft& draft, const VariableDraft& first, const Scope& scope) {
  const BindingDraft* const* binding = bound_.find(draft.name.text);
  SlotInfo variable{.name = first.name.text};
  const Cell& start = draft.start;
  const std::string_view type = type_text(draft);
  const bool is_replaced = &first != &draft;
  const bool typed_by_start =
      !is_replaced && type.empty() && !start.blank() && (binding == nullptr || (*binding)->type.is_enum);
  if (typed_by_start) {
    const TypedExpression value = compile_any(unit_, start, scope);
    variable.type = value.type;
    variable.start = value.expression;
  } else {
    variable.type = is_replaced          ? declared_type(first, scope)
                    : !type.empty()      ? read_type(draft.type, type)
                    : binding != nullptr ? (*binding)->type.type
                                         : Type::integer;
    if (!start.blank() && variable.type != Type::unknown)
      variable.start = compile_as(variable.type, unit_, start, scope);
  }
  if (const Type own = is_replaced && !type.empty() ? read_type(draft.type, type) : Type::unknown;
      own != Type::unknown && variable.type != Type::unknown && own != variable.type) {
    errors_.error(draft.type, quoted(variable.name) + " is " + program_.describe(variable.type) + " at " +
                                  place_text(first.name.place) + ", and must keep that type; leave this cell blank");
  }
  variable.key = mix(hash_name(variable.name)) + program_.type_key(variable.type);
  if (binding != nullptr) bind(variable, **binding, typed_by_start ? start : draft.type);
  return variable;
}

void DataDeclarer::add(SlotInfo variable, const VariableDraft& draft) {
  if (errors_.exhausted()) return;
  declare(draft.name, draft.name.text, {Symbol::Kind::variable, variable.type, size_of(program_.schema.slots)});
  program_.schema.add(std::move(variable));
}

// The globals and each chart declare a shared variable. They use the same words, so an error is shown only once.
std::string_view DataDeclarer::noun(Symbol::Kind kind) const {
  if (kind == Symbol::Kind::constant) return "a constant";
  if (kind == Symbol::Kind::formula) return "a formula";
  if (kind == Symbol::Kind::option) return "an option";
  return kind == Symbol::Kind::shared || is_globals_ ? "a shared variable" : "a variable";
}

void DataDeclarer::bind(SlotInfo& variable, const BindingDraft& binding, const Cell& type) {
  variable.getter = binding.load;
  variable.setter = binding.store;
  const bool fits =
      variable.type == binding.type.type || (variable.type >= Type::first_options && binding.type.is_enum);
  if (fits || variable.type == Type::unknown) return;
  errors_.error(type, quoted(variable.name) + " is " + program_.describe(variable.type) + " here, but is bound to " +
                          (binding.type.is_enum ? "an enum" : program_.describe(binding.type.type)));
}

void DataDeclarer::declare(const Cell& cell, std::string_view name, const Symbol& symbol, std::uint32_t part,
                           bool is_function) {
  if (!errors_.spend(errors_.declarations, 1, cell)) return;
  // An invalid name is still declared, so that its uses cause no further errors.
  const bool has_arguments = symbol.kind == Symbol::Kind::variable && name.ends_with(')') &&
                             name.find(':') != std::string_view::npos && !program_.has_exact_names;
  if (has_arguments) errors_.error(cell, name, "only a formula may take arguments; write 'formula' as its type");
  const bool is_valid =
      program_.has_exact_names || (!has_arguments && check_name(name, noun(symbol.kind), cell, errors_));
  std::string other;
  std::string_view spelling = name;
  if (const NameKind* kind = program_.world_names->agents.find(name);
      kind != nullptr && !program_.has_exact_names && !is_function) {
    other = *kind == NameKind::group ? "a group" : "an agent";
    spelling = program_.world_names->agents.spelling(name);
    if (same_name(name, program_.name)) other += ", like its chart";
  }
  NameTable<Symbol>& symbols = part == 0 ? program_.symbols : program_.part_symbols[part];
  if (const std::string key = is_function ? function_key(name) : std::string{name}; !symbols.add(key, symbol)) {
    other = noun(symbols.find(key)->kind);
    spelling = std::string_view{symbols.spelling(key)}.substr(0, name.size());
  }
  if (is_valid && !other.empty())
    errors_.error(cell, name,
                  quoted(name) + " is declared twice: it already names " + other + case_note(name, spelling));
}

// `text` is a part of the cell.
Type DataDeclarer::read_type(const Cell& cell, std::string_view text) {
  if (const std::optional<Type> type = basic_type(text)) return *type;
  if (same_name(text, "formula")) {
    errors_.error(
        cell,
        "a formula holds no data, so it cannot be shared; for every chart to have it, put it in a sheet without rules");
    return Type::unknown;
  }
  if (const std::string_view word = word_meant_as_shared(text); !word.empty()) {
    errors_.error(cell, word,
                  "unknown type " + quoted(text) +
                      "; for one value in the whole world, start the type with 'shared', as in 'shared int'");
    return Type::unknown;
  }
  const std::vector<std::string_view> options = split(text, ',');
  if (options.size() > 1) return option_list(cell, options);
  const std::string_view hint = "; use int, float, bool, agent, or a list of options such as 'calm, angry'";
  errors_.error(
      cell, text,
      "unknown type " + quoted(text) + Suggestion{text}.consider_all(basic_type_names).consider("formula").text(hint));
  return Type::unknown;
}

Type DataDeclarer::option_list(const Cell& cell, const std::vector<std::string_view>& options) {
  if (const Symbol* first = program_.symbols.find(options[0]);
      first != nullptr && first->kind == Symbol::Kind::option) {
    const std::vector<std::string>& known = program_.options(first->type);
    if (std::equal(known.begin(), known.end(), options.begin(), options.end(), same_name)) return first->type;
  }
  const auto type = static_cast<Type>(static_cast<std::uint32_t>(Type::first_options) + size_of(program_.option_lists));
  program_.option_lists.emplace_back(options.begin(), options.end());
  std::uint64_t& key = program_.option_keys.emplace_back();
  for (const std::string_view option : options) key = mix(key + hash_name(option));
  for (std::uint32_t index = 0; index < options.size(); ++index) {
    declare(cell, options[index], {Symbol::Kind::option, type, index});
  }
  return type;
}

}  // namespace stance::detail

#include "compiler/free_names.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {

namespace {

void add_names_in_speech(std::string_view text, NameTable<bool>& names) {
  for (std::size_t open = 0; (open = text.find('{')) != std::string_view::npos;) {
    text.remove_prefix(open + 1);
    const std::size_t length = text.starts_with('{') ? 1 : std::min(text.find_first_of("{}\"'"), text.size());
    add_read_names(text.substr(0, length), names);
    text.remove_prefix(length);
  }
}

// What follows the first word of a cell such as `after WINDUP`.
std::string_view after_first_word(std::string_view text) { return text.substr(word_length(text)); }

}  // namespace

void add_read_names(std::string_view text, NameTable<bool>& names) {
  for (Lexer lexer{text, true}; lexer.peek().kind != Token::Kind::end;) {
    const Token token = lexer.take();
    if (token.kind == Token::Kind::text) add_names_in_speech(token.text, names);
    if (token.kind != Token::Kind::name || lexer.peek().is("=")) continue;
    const bool tests_a_state = token.is("in") || same_name(token.text.substr(token.text.rfind('.') + 1), "in");
    if (tests_a_state && lexer.peek().is("(")) lexer.take_bracketed();
    const bool sends = token.is("send") || token.is("raise") || token.is("cancel");
    if (sends && lexer.peek().kind == Token::Kind::name) {
      do lexer.take();
      while (lexer.take_if("+"));
    }
    names.add(token.text.substr(0, token.text.find('.')), true);
  }
}

void add_names_in_settings(std::string_view kind, NameTable<bool>& names) {
  add_read_names(kind.substr(std::min(kind.find('='), kind.size())), names);
}

void add_read_names(const RuleDraft& rule, NameTable<bool>& names) {
  for (const Cell* cell : {&rule.guard, &rule.condition, &rule.action}) add_read_names(cell->text, names);
  if (syntax::find_trigger(rule.on.text) != nullptr) add_read_names(after_first_word(rule.on.text), names);
  add_names_in_settings(rule.kind.text, names);
  const std::string_view target = rule.target.text;
  if (same_name(target.substr(0, word_length(target)), "defer")) add_read_names(after_first_word(target), names);
  for (const std::string_view choice : split(target, ','))
    add_read_names(choice.substr(std::min(choice.find(':'), choice.size())), names);
}

void FreeNames::read_sheets() {
  for (const VariableDraft& variable : shared_.variables) add_read_names(variable.start.text, read_by_all_);
  of_layer_.resize(chart_.layers.size());
  for (std::uint32_t layer = 1; layer < chart_.layers.size(); ++layer) {
    const auto [known, is_new] = sheets_.try_emplace(chart_.layers[layer].sheet, Sheet{layer});
    Sheet& sheet = known->second;
    of_layer_[layer] = &sheet;
    if (!is_new) continue;
    const Declarations& declarations = chart_.layers[layer].declarations;
    for (const VariableDraft& variable : declarations.variables) add_read_names(variable.start.text, sheet.read);
    for (const ConstantDraft& constant : declarations.constants) {
      add_read_names(constant.value.text, sheet.read);
      sheet.constants.add(constant.name.text, true);
    }
  }
  for (const RuleDraft& rule : chart_.rules) {
    if (rule.layer != 0 && of_layer_[rule.layer]->first_layer == rule.layer)
      add_read_names(rule, of_layer_[rule.layer]->read);
  }
}

bool FreeNames::is_read(std::string_view name, std::uint32_t layer) {
  if (of_layer_.empty()) read_sheets();
  std::vector<const Sheet*>& reached = of_layer_[layer]->reached;
  if (reached.empty()) {
    const std::vector<Layer>& layers = chart_.layers;
    std::set<const Sheet*> sheets{of_layer_[layer]};
    for (std::uint32_t inner = layer + 1; inner < layers.size() && layers[inner].depth > layers[layer].depth; ++inner)
      sheets.insert(of_layer_[inner]);
    reached.assign(sheets.begin(), sheets.end());
  }
  return read_by_all_.contains(name) || std::any_of(reached.begin(), reached.end(), [&](const Sheet* sheet) {
           return sheet->read.contains(name) && !sheet->constants.contains(name);
         });
}

}  // namespace stance::detail

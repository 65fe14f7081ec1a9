#include "compiler/merged_declarations.hpp"

#include <algorithm>
#include <map>

#include "compiler/compile.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {

namespace {

std::string_view variable_name(const VariableDraft& variable) {
  return syntax::parse_formula_head(variable.name.text).name;
}

class DeclarationMerger {
 public:
  DeclarationMerger(const ChartDraft& chart, const Declarations& shared, MergedDeclarations& result,
                    Compilation& errors)
      : chart_(chart), shared_(shared), result_(result), errors_(errors) {}

  void run() {
    // Each layer of a part inherits from the next.
    std::map<std::uint32_t, std::vector<std::uint32_t>> layers_of_parts{{0, {0}}};
    for (std::uint32_t layer = 1; layer < chart_.layers.size(); ++layer)
      layers_of_parts[chart_.part_of(layer)].push_back(layer);
    for (const auto& [part, layers] : layers_of_parts) {
      constants_ = {};
      variables_ = {};
      for (std::size_t index = layers.size(); index-- > 0;) {
        add_sheet(layers[index]);
        if (index + 1 < layers.size()) add_settings(layers[index + 1]);
      }
      if (part != 0) add_settings(layers[0]);
    }
  }

 private:
  // A name that one sheet repeats is not merged, so that it is reported as declared twice.
  void add_sheet(std::uint32_t layer) {
    const Diagnostics::InUse in_use{errors_, chart_.use_of(layer)};
    const Declarations& sheet = layer == 0 ? chart_.declarations : chart_.layers[layer].declarations;
    for (const ConstantDraft& constant : sheet.constants) {
      const MergedConstant::Value value{&constant.value, nullptr, layer};
      const std::uint32_t* known = constants_.find(constant.name.text);
      if (known != nullptr && result_.constants[*known].layer != layer) {
        result_.constants[*known].value = value;
        result_.constants[*known].layer = layer;
      } else {
        constants_.add(constant.name.text, append(result_.constants, {&constant.name, constant.name.text,
                                                                      chart_.part_of(layer), layer, value, value}));
      }
    }
    for (const VariableDraft& variable : sheet.variables) {
      if (is_shared(variable)) continue;
      const std::uint32_t* known = variables_.find(variable_name(variable));
      if (known != nullptr && result_.variables[*known].layer != layer) {
        result_.variables[*known].draft = &variable;
        result_.variables[*known].layer = layer;
      } else {
        variables_.add(variable_name(variable), append(result_.variables, {&variable, &variable, layer, layer}));
      }
    }
  }

  // Where several rows use one part, the one that is nearest to the chart's own sheet has the last word.
  void add_settings(std::uint32_t layer) {
    std::vector<const UseSettings*> rows;
    for (const UseSettings& row : chart_.layers[layer].settings) rows.push_back(&row);
    const auto depth = [&](const UseSettings* row) { return chart_.layers[row->layer].depth; };
    std::stable_sort(rows.begin(), rows.end(),
                     [&](const UseSettings* a, const UseSettings* b) { return depth(a) > depth(b); });
    for (const UseSettings* row : rows) {
      const Diagnostics::InUse in_use{errors_, chart_.use_of(row->layer)};
      const auto is_it = [&](std::string_view name) { return same_name(name, chart_.layers[layer].sheet); };
      NameTable<bool> named;
      const syntax::Expression& list = result_.settings.emplace_back(
          syntax::parse_kinds(row->kind.text, is_it).settings.value_or(syntax::Expression{}));
      for (const syntax::Expression& setting : list.operands) {
        if (setting.kind == syntax::Expression::Kind::error) {
          if (!setting.message.empty())
            errors_.error(row->kind, setting.word,
                          setting.message + "; list constants, as in 'with SPEED = 2, RANGE = 5'");
        } else if (!named.add(setting.word, true)) {
          errors_.error(row->kind, setting.word, quoted(setting.word) + " is given twice");
        } else if (check_setting(setting.word, row->kind, layer)) {
          set(setting.word, {&row->kind, setting.operands.data(), row->layer}, layer);
        }
      }
    }
  }

  void set(std::string_view name, const MergedConstant::Value& value, std::uint32_t layer) {
    if (const std::uint32_t* known = constants_.find(name)) {
      result_.constants[*known].value = value;
    } else {
      constants_.add(name, append(result_.constants, {value.cell, name, chart_.part_of(layer), value.layer, value}));
    }
  }

  bool check_setting(std::string_view name, const Cell& cell, std::uint32_t layer) {
    const std::string& sheet = chart_.layers[layer].sheet;
    if (variables_.contains(name) && !constants_.contains(name)) {
      errors_.error(cell, name,
                    quoted(name) + " is not a constant of " + quoted(sheet) +
                        ", and 'with' changes only constants; to change it, declare it again in this sheet");
      return false;
    }
    if (words_of(layer).contains(name)) return true;
    Suggestion suggestion{name};
    if (!errors_.full()) suggestion.consider_all(constants_.names());
    errors_.error(
        cell, name,
        "the chart " + quoted(sheet) + " neither declares nor reads a constant " + quoted(name) + suggestion.text());
    return false;
  }

  // All words in the expressions of a layer and of the layers that it uses.
  const NameTable<bool>& words_of(std::uint32_t layer) {
    const auto [known, is_new] = words_.try_emplace(chart_.layers[layer].sheet);
    if (!is_new) return known->second;
    const auto add = [&words = known->second](const Cell& cell) {
      for_each_word(cell.text, [&](std::string_view word) { words.add(word, true); });
    };
    std::uint32_t end = layer + 1;
    while (end < chart_.layers.size() && chart_.layers[end].depth > chart_.layers[layer].depth) ++end;
    for (const RuleDraft& rule : chart_.rules) {
      if (rule.layer < layer || rule.layer >= end) continue;
      for (const Cell* cell : {&rule.kind, &rule.on, &rule.guard, &rule.condition, &rule.action, &rule.target})
        add(*cell);
    }
    for (const VariableDraft& variable : shared_.variables) add(variable.start);
    for (std::uint32_t inner = layer; inner < end; ++inner) {
      for (const VariableDraft& variable : chart_.layers[inner].declarations.variables) add(variable.start);
      for (const ConstantDraft& constant : chart_.layers[inner].declarations.constants) {
        add(constant.value);
        if (chart_.part_of(inner) == chart_.part_of(layer)) add(constant.name);
      }
    }
    return known->second;
  }

  const ChartDraft& chart_;
  const Declarations& shared_;
  MergedDeclarations& result_;
  Compilation& errors_;
  NameTable<std::uint32_t> constants_;  // of the part that is being merged
  NameTable<std::uint32_t> variables_;
  std::map<std::string_view, NameTable<bool>> words_;  // by sheet
};

}  // namespace

MergedDeclarations::MergedDeclarations(const ChartDraft& chart, const Declarations& shared, Compilation& errors) {
  DeclarationMerger{chart, shared, *this, errors}.run();
}

}  // namespace stance::detail

#include "compiler/merged_declarations.hpp"

#include <algorithm>
#include <map>

#include "compiler/compile.hpp"
#include "compiler/free_names.hpp"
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
      : chart_(chart), result_(result), errors_(errors), free_names_(chart, shared) {}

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
    if (constants_.contains(name) || free_names_.is_read(name, layer)) return true;
    if (errors_.has_error_in(cell, name)) return false;
    Suggestion suggestion{name};
    if (!errors_.full()) suggestion.consider_all(constants_.names());
    errors_.error(
        cell, name,
        "the chart " + quoted(sheet) + " neither declares nor reads a constant " + quoted(name) + suggestion.text());
    return false;
  }

  const ChartDraft& chart_;
  MergedDeclarations& result_;
  Compilation& errors_;
  NameTable<std::uint32_t> constants_;  // of the part that is being merged
  NameTable<std::uint32_t> variables_;
  FreeNames free_names_;
};

}  // namespace

MergedDeclarations::MergedDeclarations(const ChartDraft& chart, const Declarations& shared, Compilation& errors) {
  DeclarationMerger{chart, shared, *this, errors}.run();
}

}  // namespace stance::detail

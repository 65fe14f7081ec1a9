// Reads the `state` and `kind` columns. This is where a `use` brings in the states and the rows of another chart.
#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "compiler/compile.hpp"
#include "compiler/tree_builder.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {

namespace {

// Text counts several times, for the code that is made of it. The `kind` cell is counted when it is read.
std::size_t bytes_of_copy(const RuleDraft& rule) {
  constexpr std::size_t per_compiled_byte = 8;
  std::size_t bytes = sizeof rule + rule.state.text.size() + rule.note.size();
  for (const Cell* cell : {&rule.on, &rule.guard, &rule.condition, &rule.action, &rule.target})
    bytes += per_compiled_byte * cell->text.size();
  return bytes;
}

std::size_t node_count(const syntax::Expression& expression) {
  std::size_t count = 1;
  for (const syntax::Expression& operand : expression.operands) count += node_count(operand);
  return count;
}

class StateDeclarer {
 public:
  StateDeclarer(const ChartDraft& chart, const Library* library, Compilation& errors)
      : chart_(chart), library_(library), errors_(errors), tree_(chart.scxml != nullptr, errors) {}

  DeclaredStates run(bool is_only_used) {
    layers_.push_back({.sheet = chart_.name.text});
    sheets_.push_back(&chart_);
    read_sheet(0);
    declare_numbered_targets();
    const auto has_error = [](const PlacedRow& row) { return row.state == missing; };
    if (!is_only_used && tree_.states().size() == 1 && std::none_of(rows_.begin(), rows_.end(), has_error) &&
        !has_unread_use_)
      errors_.error(chart_.name.place, "the chart " + quoted(chart_.name.text) + " needs a state other than '*'");
    DeclaredStates declared{tree_.finish(std::move(parts_))};
    declared.has_unread_use = has_unread_use_;
    if (rows_.size() != chart_.rules.size() || layers_.size() > 1) declared.expanded = copy_rows();
    for (const PlacedRow& row : rows_)
      declared.of_rule.push_back(row.state == missing ? missing : tree_[row.state].index);
    return declared;
  }

 private:
  // A row, for one of its states. Rows are copied only at the end, so that a chart that is too large is refused first.
  struct PlacedRow {
    const RuleDraft* rule;
    std::uint32_t state;
    std::uint32_t layer;
  };

  void read_sheet(std::uint32_t layer) {
    const Diagnostics::InUse in_use{errors_, layers_[layer].use.get()};
    const std::uint32_t top = parts_[layers_[layer].part].top;
    const std::vector<RuleDraft>& rules = sheets_[layer]->rules;
    std::vector<std::uint32_t> states{missing};
    open_layers_.push_back(layer);
    for (const RuleDraft& rule : rules) {
      if (layer != 0 && errors_.exhausted()) break;
      if (!rule.state.blank()) {
        declare_states(rule.state, top, states);
      } else if (&rule == rules.data()) {
        errors_.error(rule.state, "the first rule needs a state: a blank cell repeats the one above");
      }
      const std::size_t copies = states.size() - (layer == 0 ? 1 : 0);
      if (!errors_.spend(errors_.copied_rows, copies, rule.state) ||
          !errors_.spend(errors_.copied_bytes, copies * rule.kind.text.size(), rule.kind))
        states = {missing};
      for (const std::uint32_t state : states) {
        const std::uint32_t row = append(rows_, {&rule, state, layer});
        if (state == missing) continue;
        tree_[state].first_draft = std::min(tree_[state].first_draft, row);
        if (!rule.kind.blank() && !errors_.exhausted()) read_kinds(kinds_of(rule.kind), rule.kind, state, layer);
      }
    }
    open_layers_.pop_back();
    layers_[layer].enter_order = finished_layers_++;
  }

  bool is_chart(std::string_view name) const { return library_ != nullptr && library_->contains(name); }

  const syntax::Kinds& kinds_of(const Cell& cell) {
    const auto [known, is_new] = kinds_.try_emplace(&cell);
    if (is_new) known->second = syntax::parse_kinds(cell.text, [&](std::string_view name) { return is_chart(name); });
    return known->second;
  }

  void declare_states(const Cell& cell, std::uint32_t top, std::vector<std::uint32_t>& states) {
    states.clear();
    if (chart_.scxml != nullptr || cell.text.find(',') == std::string::npos)
      return states.push_back(tree_.declare_path(top, cell.text, cell));
    std::unordered_set<std::uint32_t> listed;
    for (const std::string_view path : split(cell.text, ',')) {
      const std::uint32_t state = tree_.declare_path(top, path, cell);
      if (listed.insert(state).second) {
        states.push_back(state);
      } else if (state != missing) {
        errors_.error(cell, path, quoted(path) + " is listed twice");
      }
    }
  }

  void read_kinds(const syntax::Kinds& kinds, const Cell& cell, std::uint32_t state, std::uint32_t layer) {
    const bool is_top = state == parts_[layers_[layer].part].top;
    for (const std::string_view word : kinds.words) {
      if (!is_top) {
        if (tree_.add_kind(state, word, {&cell, layer, layers_[layer].use.get()})) continue;
        // After `uses attack`, the names of that chart are missing.
        if (kinds.use.empty() && kinds.words.size() > 1 && !Suggestion{word}.consider("use").text().empty())
          has_unread_use_ = true;
        break;
      }
      errors_.error(
          cell, word,
          "the global state '*' takes no kind" +
              Suggestion{word}.consider("use").text(kinds.use.empty() ? "; it may only 'use' a chart" : " but 'use'"));
      has_unread_use_ = has_unread_use_ || (kinds.use.empty() && kinds.words.size() > 1);
      break;
    }
    if (kinds.use.empty()) return;
    const ChartDraft* sheet = library_ == nullptr ? nullptr : find_used(kinds, cell);
    if (sheet == nullptr || !use(*sheet, kinds, cell, {nullptr, state, layer})) has_unread_use_ = true;
  }

  // Returns null after an error.
  const ChartDraft* find_used(const syntax::Kinds& kinds, const Cell& cell) {
    const ChartDraft* const* sheet = library_->find(kinds.chart);
    const auto is_it = [&](std::uint32_t layer) { return same_name(layers_[layer].sheet, kinds.chart); };
    if (sheet == nullptr && cell.place.column != 0 && errors_.has_error_in(cell, kinds.chart)) {
      errors_.follow_on_error();
    } else if (kinds.chart.empty()) {
      errors_.error(cell, kinds.use, "'use' needs the name of a chart, as in 'use enemy'");
    } else if (sheet == nullptr) {
      errors_.error(cell, kinds.chart, errors_.full() ? "" : explain_unknown_chart(kinds.chart));
    } else if ((*sheet)->scxml != nullptr) {
      errors_.error(cell, kinds.chart,
                    quoted(kinds.chart) + " is SCXML, which cannot be used; 'stance convert' turns it into a sheet");
    } else if (auto first = std::find_if(open_layers_.begin(), open_layers_.end(), is_it);
               first != open_layers_.end()) {
      report_cycle({first, open_layers_.end()}, cell, kinds.chart);
    } else if (open_layers_.size() > limits::use_depth) {
      errors_.stop(cell, "uses nest too deep: the limit is " + std::to_string(limits::use_depth) + " levels");
    } else {
      return *sheet;
    }
    return nullptr;
  }

  // Each chart of a circle meets it at another cell, but it is one mistake.
  void report_cycle(std::span<const std::uint32_t> layers, const Cell& cell, std::string_view name) {
    bool is_new = false;
    for (const std::uint32_t layer : layers)
      is_new = errors_.sheets_in_cycles.add(layers_[layer].sheet, true) || is_new;
    if (!is_new) return errors_.follow_on_error();
    std::string cycle;
    for (const std::uint32_t layer : layers) cycle += layers_[layer].sheet + " -> ";
    errors_.error(cell, name, "a chart may not use itself: " + cycle + layers_[layers[0]].sheet);
  }

  std::string explain_unknown_chart(std::string_view name) const {
    const std::string_view first = name.substr(0, name.find_first_of(", \t\r\n"));
    if (first != name && library_->contains(first)) {
      return "only 'with' and constants may follow the chart's name, as in 'initial use " + std::string{first} +
             " with SPEED = 2'; a second chart needs a row of its own";
    }
    const std::string_view rest = name.substr(name.find_first_of("\"'[") == 0 ? 1 : 0);
    if (const std::string_view word = rest.substr(0, word_length(rest));
        library_->contains(word) && name.find_first_of(".(\"'[") != std::string_view::npos) {
      return "unknown chart " + quoted(name) + "; write only its name, as in 'use " + std::string{word} + "' or 'use " +
             std::string{word} + " with SPEED = 2'";
    }
    const std::string_view hint =
        library_->names().size() > 1
            ? "; a chart is named after its sheet"
            : "; a chart is named after its sheet, so load the whole folder or workbook that holds both";
    return "unknown chart " + quoted(name) + Suggestion{name}.consider_all(library_->names()).text(hint);
  }

  // Returns false after an error. Using a chart again on the same state only changes its constants.
  bool use(const ChartDraft& sheet, const syntax::Kinds& kinds, const Cell& cell, const PlacedRow& row) {
    std::uint32_t part = layers_[row.layer].part;
    const bool inherits = row.state == parts_[part].top;
    const Layer& user = layers_[row.layer];
    const auto [known, is_new] =
        used_layers_.try_emplace(inherits ? UseKey{row.layer, nullptr} : UseKey{row.state, &sheet}, size_of(layers_));
    if (!is_new && sheets_[known->second] != &sheet) {
      errors_.error(cell, kinds.chart,
                    "'*' uses " + quoted(layers_[known->second].sheet) +
                        " already, and may use only one chart; let that one use this, or use this on a state");
      return false;
    }
    if (is_new) {
      errors_.spend(errors_.copied_bytes, sizeof(Layer) + sizeof(UseSite) + sheet.name.text.size(), cell);
      if (!inherits) part = append(parts_, {row.state, part});
      tree_[row.state].uses_part = tree_[row.state].uses_part || !inherits;
      append(layers_,
             {sheet.name.text, std::make_shared<UseSite>(UseSite{cell.place, user.use}), user.depth + 1, part});
      sheets_.push_back(&sheet);
      read_sheet(known->second);
    }
    if (kinds.settings) settings_.push_back({known->second, &cell, &*kinds.settings, row.layer});
    return true;
  }

  // In an id table, a state that has no rules is named only in a `to`.
  void declare_numbered_targets() {
    std::unordered_set<std::string_view> numbered;
    for (const TreeBuilder::State& state : tree_.states()) {
      if (is_digits(state.name)) numbered.insert(state.name);
    }
    for (const PlacedRow& row : rows_) {
      const Cell& target = row.rule->target;
      if (row.rule->transition == nullptr && is_digits(target.text) && numbered.insert(target.text).second)
        tree_.declare_path(0, target.text, target);
    }
  }

  bool spend_bytes(std::size_t bytes, const Cell& cell, std::uint32_t layer) {
    const Diagnostics::InUse in_use{errors_, layers_[layer].use.get()};
    return errors_.spend(errors_.copied_bytes, bytes, cell);
  }

  bool has_room_for_copies() {
    if (errors_.exhausted()) return false;
    const RuleDraft* previous = nullptr;
    for (const PlacedRow& row : rows_) {
      const bool is_copy = row.layer != 0 || std::exchange(previous, row.rule) == row.rule;
      if (is_copy && !spend_bytes(bytes_of_copy(*row.rule), row.rule->state, row.layer)) return false;
    }
    for (std::uint32_t layer = 1; layer < layers_.size(); ++layer) {
      for (const ConstantDraft& one : sheets_[layer]->declarations.constants)
        spend_bytes(sizeof one + one.name.text.size() + one.value.text.size(), one.name, layer);
      for (const VariableDraft& one : sheets_[layer]->declarations.variables)
        spend_bytes(sizeof one + one.name.text.size() + one.type.text.size() + one.start.text.size() + one.note.size(),
                    one.name, layer);
      if (errors_.exhausted()) return false;
    }
    // A setting takes far more memory once it is parsed than its text does.
    for (const Setting& setting : settings_) {
      const std::size_t parsed = node_count(*setting.list) * sizeof(syntax::Expression);
      if (!spend_bytes(sizeof(UseSettings) + setting.cell->text.size() + parsed, *setting.cell, setting.user)) break;
    }
    return !errors_.exhausted();
  }

  std::shared_ptr<ChartDraft> copy_rows() {
    auto copy = std::make_shared<ChartDraft>(ChartDraft{chart_.name, chart_.declarations, {}, chart_.bindings});
    if (!has_room_for_copies()) {
      rows_.clear();
      return copy;
    }
    copy->rules.reserve(rows_.size());
    for (const PlacedRow& row : rows_) {
      copy->rules.emplace_back(*row.rule).layer = row.layer;
      copy->written_rows.push_back(static_cast<std::uint32_t>(row.rule - sheets_[row.layer]->rules.data()));
    }
    for (std::uint32_t layer = 1; layer < layers_.size(); ++layer)
      layers_[layer].declarations = sheets_[layer]->declarations;
    for (const Setting& setting : settings_) layers_[setting.layer].settings.push_back({*setting.cell, setting.user});
    copy->layers = std::move(layers_);
    return copy;
  }

  // A state and the sheet that it uses, or a layer that inherits and null.
  using UseKey = std::pair<std::uint32_t, const ChartDraft*>;

  struct Setting {
    std::uint32_t layer;
    const Cell* cell;
    const syntax::Expression* list;
    std::uint32_t user;
  };

  const ChartDraft& chart_;
  const Library* library_;
  Compilation& errors_;
  TreeBuilder tree_;
  std::vector<Part> parts_{Part{}};
  std::vector<PlacedRow> rows_;
  std::vector<Layer> layers_;
  std::vector<const ChartDraft*> sheets_;   // by layer
  std::vector<std::uint32_t> open_layers_;  // those that are being read, the outermost first
  std::uint32_t finished_layers_ = 0;
  std::vector<Setting> settings_;
  std::map<UseKey, std::uint32_t> used_layers_;
  std::unordered_map<const Cell*, syntax::Kinds> kinds_;  // Each cell is parsed once, however often it is used.
  bool has_unread_use_ = false;
};

}  // namespace

DeclaredStates declare_states(const ChartDraft& chart, const Library* library, Compilation& compilation,
                              bool is_only_used) {
  return StateDeclarer{chart, library, compilation}.run(is_only_used);
}

}  // namespace stance::detail

// Compiles the constants of a chart that uses others. Each is compiled after those that it reads.
#include <algorithm>
#include <functional>

#include "compiler/used_data.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {

namespace {

using Edges = std::vector<std::vector<std::uint32_t>>;

// Visits each node after those that it has edges to. `on_cycle` gets each path that leads back to its first node.
void visit_in_order(const Edges& edges, const std::function<void(std::uint32_t)>& visit,
                    const std::function<void(std::span<const std::uint32_t>)>& on_cycle) {
  constexpr std::uint32_t done = missing - 1;
  std::vector<std::uint32_t> places(edges.size(), missing);  // in `path`
  std::vector<std::uint32_t> next_edges(edges.size());
  std::vector<std::uint32_t> path;
  for (std::uint32_t first = 0; first < edges.size(); ++first) {
    if (places[first] == missing) places[first] = append(path, first);
    while (!path.empty()) {
      const std::uint32_t node = path.back();
      if (next_edges[node] == edges[node].size()) {
        visit(node);
        places[node] = done;
        path.pop_back();
      } else if (const std::uint32_t next = edges[node][next_edges[node]++]; places[next] == missing) {
        places[next] = append(path, next);
      } else if (places[next] != done) {
        on_cycle(std::span{path}.subspan(places[next]));
      }
    }
  }
}

class ConstantSorter {
 public:
  ConstantSorter(DataDeclarer& declarer, Program& program, Compilation& errors)
      : declarer_(declarer),
        program_(program),
        chart_(*program.source),
        errors_(errors),
        first_index_(size_of(program.constants)) {}

  void run(const MergedDeclarations& merged, const Declarations& shared) {
    for (const VariableDraft& variable : shared.variables) variables_.add(variable.name.text, true);
    for (const MergedVariable& variable : merged.variables) variables_.add(variable.draft->name.text, true);
    for (const BindingDraft& binding : chart_.bindings.variables) variables_.add(binding.name.text, true);
    for (const SlotInfo& variable : program_.shared_variables()) variables_.add(variable.name, true);
    for (const MergedConstant& constant : merged.constants) {
      if (!errors_.exhausted()) declare(constant);
    }
    if (errors_.exhausted()) return;
    Edges type_edges;
    Edges value_edges;
    for (const Entry& entry : entries_) {
      type_edges.push_back(entry.typed_like != missing ? std::vector{entry.typed_like}
                                                       : reads(typing_value(*entry.constant)));
      value_edges.push_back(reads(entry.constant->value));
    }
    visit_in_order(
        type_edges, [&](std::uint32_t node) { find_type(entries_[node]); }, [](auto /*cycle*/) {});
    visit_in_order(
        value_edges, [&](std::uint32_t node) { compile(entries_[node]); }, [&](auto cycle) { report(cycle); });
  }

 private:
  struct Entry {
    const MergedConstant* constant;
    Type type = Type::unknown;           // if a constant of a sheet without rules gives it
    std::uint32_t typed_like = missing;  // a constant of its user, which it hides
  };

  Symbol& symbol_of(const MergedConstant& constant) {
    return (constant.part == 0 ? program_.symbols : program_.part_symbols[constant.part]).at(constant.name);
  }

  // Until a constant is compiled, its symbol's index tells its entry.
  std::uint32_t entry_of(const Symbol* symbol) const {
    return symbol != nullptr && symbol->kind == Symbol::Kind::constant && symbol->index >= first_index_
               ? symbol->index - first_index_
               : missing;
  }

  void declare(const MergedConstant& constant) {
    const Diagnostics::InUse in_use{errors_, chart_.use_of(constant.layer)};
    const bool is_only_set = constant.first_value.cell == nullptr;
    const Symbol* hidden = is_only_set ? program_.find_symbol(constant.name, constant.part) : nullptr;
    const bool is_clock = hidden == nullptr && same_name(constant.name, "timescale");
    if (is_only_set && (is_clock || variables_.contains(constant.name)))
      return errors_.error(*constant.cell, constant.name,
                           quoted(constant.name) + " is not a constant, and 'with' changes only constants");
    const Symbol symbol{Symbol::Kind::constant, Type::unknown, first_index_ + size_of(entries_)};
    const Entry entry{&constant, hidden != nullptr ? hidden->type : Type::unknown, entry_of(hidden)};
    if (hidden != nullptr && constant.part == 0) {
      symbol_of(constant) = symbol;
    } else {
      declarer_.declare(*constant.cell, constant.name, symbol, constant.part);
    }
    if (!errors_.exhausted() && symbol_of(constant).index == symbol.index) entries_.push_back(entry);
  }

  static const MergedConstant::Value& typing_value(const MergedConstant& constant) {
    return constant.first_value.cell != nullptr ? constant.first_value : constant.value;
  }

  void add_reads(const syntax::Expression& node, std::uint32_t part, std::vector<std::uint32_t>& entries) const {
    const std::uint32_t entry =
        node.kind == syntax::Expression::Kind::name ? entry_of(program_.find_symbol(node.word, part)) : missing;
    if (entry != missing) entries.push_back(entry);
    for (const syntax::Expression& operand : node.operands) add_reads(operand, part, entries);
  }

  std::vector<std::uint32_t> reads(const MergedConstant::Value& value) const {
    std::vector<std::uint32_t> entries;
    const std::uint32_t part = chart_.part_of(value.layer);
    value.setting != nullptr ? add_reads(*value.setting, part, entries)
                             : add_reads(syntax::parse_expression(value.cell->text), part, entries);
    return entries;
  }

  // It converts the value to `type`, unless that is unknown.
  TypedExpression compile(const MergedConstant::Value& value, Type type, const Unit& unit) const {
    const Scope scope{.part = chart_.part_of(value.layer), .constant = true};
    const Cell& cell = *value.cell;
    if (unit.errors.has_error_in(cell, value.setting != nullptr ? value.setting->text : cell.text)) return {};
    if (type == Type::unknown)
      return compile_any(unit, cell, value.setting != nullptr ? *value.setting : syntax::parse_expression(cell.text),
                         scope);
    return {value.setting != nullptr ? compile_as(type, unit, cell, *value.setting, scope)
                                     : compile_as(type, unit, cell, scope),
            type};
  }

  void find_type(const Entry& entry) {
    Type& type = symbol_of(*entry.constant).type;
    type = entry.typed_like != missing ? symbol_of(*entries_[entry.typed_like].constant).type : entry.type;
    Code unused;
    if (type == Type::unknown) type = compile(typing_value(*entry.constant), type, {program_, unused, ignored_}).type;
  }

  void compile(const Entry& entry) {
    const MergedConstant& constant = *entry.constant;
    const Diagnostics::InUse in_use{errors_, chart_.use_of(constant.value.layer)};
    Symbol& symbol = symbol_of(constant);
    TypedExpression value;
    if (constant.value.cell->blank()) {
      errors_.error(*constant.value.cell, "the constant " + quoted(constant.name) + " needs a value");
    } else if (!errors_.exhausted()) {
      value = compile(constant.value, symbol.type, {program_, program_.code, errors_});
    }
    symbol = {Symbol::Kind::constant, value.type, append(program_.constants, value.expression)};
  }

  // The value that is nearest to the chart's own sheet has most likely closed the cycle.
  void report(std::span<const std::uint32_t> cycle) {
    if (errors_.full()) return errors_.error(Place{}, {});
    const auto value_of = [&](std::uint32_t node) { return entries_[node].constant->value; };
    constexpr std::ptrdiff_t most_compared = 64;  // Very many long cycles may share their constants.
    const auto first =
        std::min_element(cycle.begin(), cycle.begin() + std::min(std::ssize(cycle), most_compared),
                         [&](std::uint32_t a, std::uint32_t b) { return value_of(a).layer < value_of(b).layer; });
    constexpr std::size_t longest = 8;
    std::string path;
    for (std::size_t step = 0; step < std::min(cycle.size(), longest); ++step)
      path.append(
              entries_[cycle[(static_cast<std::size_t>(first - cycle.begin()) + step) % cycle.size()]].constant->name)
          .append(" -> ");
    const MergedConstant& constant = *entries_[*first].constant;
    const Diagnostics::InUse in_use{errors_, chart_.use_of(constant.value.layer)};
    errors_.error(*constant.value.cell,
                  constant.value.setting != nullptr ? constant.value.setting->text : constant.value.cell->text,
                  "the constant " + quoted(constant.name) + " depends on itself: " + path +
                      (cycle.size() > longest ? "... -> " : "") + std::string{constant.name} +
                      "; a new value replaces the old one, so it cannot read that");
  }

  DataDeclarer& declarer_;
  Program& program_;
  const ChartDraft& chart_;
  Compilation& errors_;
  Compilation ignored_;
  std::uint32_t first_index_;
  NameTable<bool> variables_;
  std::vector<Entry> entries_;
};

}  // namespace

void declare_in_any_order(const MergedDeclarations& merged, const Declarations& shared, DataDeclarer& declarer,
                          Program& program, Compilation& errors) {
  ConstantSorter{declarer, program, errors}.run(merged, shared);
}

}  // namespace stance::detail

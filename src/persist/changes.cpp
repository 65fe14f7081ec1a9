// Describes to people how a chart has changed. Its functions are declared in migration.hpp.
#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/text.hpp"
#include "persist/migration.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/values.hpp"

namespace stance::detail {
namespace {

using ListedNames = std::vector<std::string_view>;

// Adds a line such as "boss: added the states 'A', 'B'", unless there are no names.
void note_names(std::string_view chart, std::string_view lead, const ListedNames& names, Changes& changes) {
  constexpr std::size_t most = 6;
  if (names.empty()) return;
  std::string line = std::string{chart} + ": " + std::string{lead} + (names.size() > 1 ? "s " : " ");
  for (std::size_t index = 0; index < std::min(names.size(), most); ++index) {
    line += (index > 0 ? ", " : "") + quoted(names[index].empty() ? "*" : names[index]);
  }
  if (names.size() > most) line += " and " + with_commas(names.size() - most) + " more";
  changes.lines.push_back(std::move(line));
}

void note_states(const Migration& migration, Changes& changes) {
  const ChartSchema& to = migration.to;
  std::vector<bool> is_old(to.states.size());
  ListedNames added;
  ListedNames removed;
  ListedNames reshaped;
  for (std::size_t old = 0; old < migration.from.states.size(); ++old) {
    const ChartSchema::State& before = migration.from.states[old];
    const StateIndex state = migration.states[old].same;
    if (state == missing) {
      removed.push_back(before.path);
      continue;
    }
    is_old[state] = true;
    if (!before.locals.name.empty() && !has_same_fields(before.locals, to.states[state].locals))
      reshaped.push_back(before.path);
  }
  for (std::size_t state = 0; state < to.states.size(); ++state) {
    if (!is_old[state]) added.push_back(to.states[state].path);
  }
  note_names(to.name, "added the state", added, changes);
  note_names(to.name, "removed the state", removed, changes);
  note_names(to.name, "changed the Locals of the state", reshaped, changes);
}

// Returns those of `names` that are not among `others`, ignoring letter case.
template <class Names>
ListedNames names_not_in(const Names& names, const Names& others) {
  std::unordered_set<std::uint64_t> keys;
  for (const std::string_view other : others) keys.insert(hash_name(other));
  ListedNames absent{names.begin(), names.end()};
  std::erase_if(absent, [&](std::string_view name) { return keys.contains(hash_name(name)); });
  return absent;
}

void note_variables(const Migration& migration, Changes& changes) {
  const ChartSchema& to = migration.to;
  NameTable<const ChartSchema::Variable*> old_variables;
  ListedNames before;
  ListedNames after;
  ListedNames retyped;
  ListedNames relisted;
  for (const ChartSchema::Variable& variable : migration.from.variables) {
    old_variables.add(variable.name, &variable);
    if (!variable.is_hidden()) before.push_back(variable.name);
  }
  for (const ChartSchema::Variable& variable : to.variables) {
    if (variable.is_hidden()) continue;
    after.push_back(variable.name);
    const ChartSchema::Variable* const* old = old_variables.find(variable.name);
    if (old == nullptr) continue;
    if ((*old)->type != variable.type) retyped.push_back(variable.name);
    if ((*old)->type == variable.type && (*old)->options != variable.options) relisted.push_back(variable.name);
  }
  note_names(to.name, "added the variable", names_not_in(after, before), changes);
  note_names(to.name, "removed the variable", names_not_in(before, after), changes);
  note_names(to.name, "changed the type of, and so started afresh, the variable", retyped, changes);
  note_names(to.name, "changed the options of the variable", relisted, changes);
}

NameTable<std::string> constant_texts(const Program& program, const Clock& clock, Host& host) {
  const std::vector<Word> values = evaluate_constants(program, clock.rate, host);
  NameTable<std::string> texts;
  const auto add = [&](const NameTable<Symbol>& symbols, const std::string& prefix) {
    for (const std::string& name : symbols.names()) {
      const Symbol& symbol = *symbols.find(name);
      if (symbol.kind != Symbol::Kind::constant) continue;
      std::string text;
      append_text(to_value(symbol.type, values[symbol.index], program, program.code), host, text);
      texts.add(prefix + name, std::move(text));
    }
  };
  add(program.symbols, {});
  for (std::uint32_t part = 1; part < program.part_symbols.size(); ++part)
    add(program.part_symbols[part], program.tree[program.tree.parts()[part].top].path + ": ");
  return texts;
}

void note_constants(std::string_view chart, const NameTable<std::string>& before, const NameTable<std::string>& after,
                    Changes& changes) {
  for (const std::string& name : after.names()) {
    const std::string* old = before.find(name);
    if (const std::string& value = *after.find(name); old != nullptr && *old != value)
      changes.lines.push_back(std::string{chart} + ": changed " + quoted(name) + " from " + *old + " to " + value);
  }
  note_names(chart, "added the constant", names_not_in(after.names(), before.names()), changes);
  note_names(chart, "removed the constant", names_not_in(before.names(), after.names()), changes);
}

void note_formulas(const Program& from, const Program& to, Changes& changes) {
  const auto texts_of = [](const Program& program) {
    std::map<std::string_view, std::set<std::string>> texts;
    for (const Formula& formula : program.formulas) {
      if (formula.draft) texts[formula.name].insert(formula.draft->name.text + '=' + formula.draft->start.text);
    }
    return texts;
  };
  const auto before = texts_of(from);
  const auto after = texts_of(to);
  ListedNames added;
  ListedNames edited;
  ListedNames removed;
  for (const auto& [name, texts] : after) {
    const auto old = before.find(name);
    if (old == before.end() || old->second != texts) (old == before.end() ? added : edited).push_back(name);
  }
  for (const auto& [name, texts] : before) {
    if (!after.contains(name)) removed.push_back(name);
  }
  note_names(to.name, "added the formula", added, changes);
  note_names(to.name, "changed the formula", edited, changes);
  note_names(to.name, "removed the formula", removed, changes);
}

std::string rules_text(const Program& program, StateIndex state) {
  const StateNode& node = program.tree[state];
  std::string text = node.parallel ? "parallel" : node.final ? "final" : "";
  for (const Phase phase : all_phases) {
    for (const Rule& rule : program.rules_of(state, phase)) {
      const RuleDraft& draft = program.draft_of(rule);
      for (const Cell* cell : {&draft.on, &draft.guard, &draft.condition, &draft.action, &draft.target})
        text.append(cell->text).push_back(0);
    }
  }
  return text;
}

}  // namespace

void note_changes(const Migration& migration, std::size_t moved, Changes& changes) {
  note_states(migration, changes);
  note_variables(migration, changes);
  changes.moved_agents += moved;
  if (moved > 0)
    changes.lines.push_back(std::string{migration.to.name} + ": " + counted(moved, "agent") +
                            " entered a default state");
}

void note_edits(const Program& from, const Program& to, const Migration& migration, const Clock& clock, Host& host,
                Changes& changes) {
  note_constants(to.name, constant_texts(from, clock, host), constant_texts(to, clock, host), changes);
  note_formulas(from, to, changes);
  ListedNames edited;
  ListedNames starting;
  for (StateIndex old = 0; old < from.tree.size(); ++old) {
    const StateIndex state = migration.states[old].same;
    if (state == missing) continue;
    if (rules_text(from, old) != rules_text(to, state)) edited.push_back(to.tree[state].path);
    const StateIndex initial = migration.states[from.tree[old].initial].same;
    if (!from.tree[old].is_leaf() && !to.tree[state].is_leaf() && !to.tree[state].parallel &&
        initial != to.tree[state].initial) {
      starting.push_back(to.tree[to.tree[state].initial].path);
    }
  }
  note_names(to.name, "changed the rows of the state", edited, changes);
  note_names(to.name, "now starts in the state", starting, changes);
}

}  // namespace stance::detail

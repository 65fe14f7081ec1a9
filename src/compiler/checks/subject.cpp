#include "compiler/checks/subject.hpp"

#include "compiler/compile.hpp"
#include "syntax/lexer.hpp"

namespace stance::detail::checks {

Subject::Subject(const Program& checked, Diagnostics& diagnostics)
    : program(checked),
      tree(checked.tree),
      found(diagnostics),
      words(checked.source->scxml != nullptr
                ? Words{"transition", "eventless transition", "'event'", "'cond'", "'target'"}
                : Words{"row", "always row", "'on'", "'if'", "'to'"}),
      state_cells_(tree.size()) {
  const std::vector<RuleDraft>& rules = program.source->rules;
  Compilation unheard;
  const std::vector<StateIndex> states = declare_states(*program.source, unheard).of_rule;
  const auto note = [&](StateIndex state, const Cell& named) {
    if (state_cells_[state] == nullptr && !named.blank()) state_cells_[state] = &named;
  };
  for (std::size_t index = 0; index < rules.size(); ++index) note(states[index], rules[index].state);
  // Some states are named only in a longer path, or only as a number in `to`.
  for (StateIndex state = 0; state < tree.size(); ++state) {
    if (state_cells_[state] == nullptr) continue;
    for (StateIndex up = state; up != missing; up = tree[up].parent) note(up, *state_cells_[state]);
  }
  for (const Rule& row : program.rules) {
    for (const Transition& transition : row.transitions.of(program.transitions)) {
      if (transition.target.state != missing) note(transition.target.state, rule(row).target);
    }
  }
  for (const Cell*& cell : state_cells_) cell = cell != nullptr ? cell : &program.source->name;
}

const Cell& Subject::cell(const Rule& row) const {
  const RuleDraft& draft = rule(row);
  for (const Cell* filled : {&draft.on, &draft.condition, &draft.guard}) {
    if (!filled->blank()) return *filled;
  }
  return draft.target;
}

std::string Subject::locate(const Rule& row, const Rule& blamed) const {
  const Place& place = cell(row).place;
  const auto& other = cell(blamed).place.file;
  const bool is_elsewhere = place.file != nullptr && other != nullptr && *place.file != *other;
  return (place.column == 0 ? "line " : "row ") + std::to_string(place.row) +
         (is_elsewhere ? " of " + *place.file : "");
}

std::string_view word_in(const Cell& cell, std::string_view word) {
  for (Lexer lexer{cell.text, false}; lexer.peek().kind != Token::Kind::end;) {
    if (const Token token = lexer.take(); same_name(token.text, word)) return token.text;
  }
  return cell.text;
}

}  // namespace stance::detail::checks

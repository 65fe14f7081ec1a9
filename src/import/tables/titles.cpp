// Finds which possible titles are used as names, and removes the others from the draft.
#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "import/tables/sheet.hpp"
#include "import/tables/state_tests.hpp"
#include "import/tables/written_names.hpp"
#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

using RowOfFile = std::pair<const std::string*, std::uint32_t>;
using TitlesByRow = std::map<RowOfFile, const PossibleTitle*>;

RowOfFile row_of(const Place& place) { return {place.file.get(), place.row}; }

// The names that the rows of a world use, in lower case.
class UsedNames {
 public:
  UsedNames(const WorldDraft& world, const TitlesByRow& possible_titles) {
    add(world.shared);
    for (const ChartDraft& chart : world.charts) {
      add(chart.declarations);
      for (const RuleDraft& rule : chart.rules) {
        if (!possible_titles.contains(row_of(rule.state.place))) add(rule);
      }
    }
    for (const ConditionDraft& condition : world.conditions) {
      for (const Cell& slot : condition.slots) add_events(slot.text);
    }
    for (const AgentDraft& agent : world.agents) {
      add_code(agent.count.text);
      for (const StartDraft& start : agent.starts) add_code(start.variable->text + ' ' + start.value.text);
    }
    for (const InputDraft& input : world.inputs) {
      add_events(input.event.text);
      for (const Cell* cell : {&input.at, &input.agent, &input.value, &input.action}) add_code(cell->text);
    }
  }

  bool contains(const PossibleTitle& title) const {
    if (!title.is_state) return words_.contains(fold(title.cell.text));
    // A child of a known state may be its initial state or a parallel region, even if no row names the child.
    const auto is_known = [&](std::string_view path) {
      const std::vector<std::string_view> names = split(path, '/');
      return std::any_of(names.begin(), names.end(),
                         [&](std::string_view name) { return states_.contains(fold(name)); });
    };
    // A title may have commas too, so each path of a list must be known.
    const std::vector<std::string_view> paths = split(title.cell.text, ',');
    return std::all_of(paths.begin(), paths.end(), is_known);
  }

 private:
  void add(const Declarations& declarations) {
    for (const ConstantDraft& constant : declarations.constants) add_code(constant.value.text);
    for (const VariableDraft& variable : declarations.variables) add_code(variable.start.text);
  }

  void add(const RuleDraft& rule) {
    for (const std::string_view name : state_names_in(rule.state.text)) states_.insert(fold(name));
    add_code(settings_in(rule.kind.text));
    const syntax::TriggerForm* form = syntax::find_trigger(rule.on.text);
    add_code(rule.on.text, form == nullptr);
    for (const Cell* cell : {&rule.guard, &rule.condition, &rule.action}) add_code(cell->text);
    words_.insert(fold(rule.condition.text));
    for (const std::string_view path : target_paths_in(rule.target.text)) add_path(path);
    for (const std::string_view choice : split(rule.target.text, ','))
      add_code(choice.substr(std::min(choice.find(':'), choice.size())));
    add_code(defer_time_in(rule.target.text));
  }

  void add_path(std::string_view path) {
    for (const std::string_view part : split(path, '/')) states_.insert(fold(part));
  }

  void add_events(std::string_view text) { add_code(text, true); }

  void add_code(std::string_view text, bool holds_events = false) {
    bool follows_mail_word = false;
    for (Lexer lexer{text, false}; lexer.peek().kind != Token::Kind::end;) {
      const Token token = lexer.take();
      if (token.kind == Token::Kind::text) {
        add_speech(token.text);
      } else if (starts_state_test(token, lexer)) {
        add_dotted_name(token.text.substr(0, token.text.size() - 2));
        add_path(lexer.take_bracketed().value_or(""));
      } else if (token.kind == Token::Kind::name || token.kind == Token::Kind::number) {
        // `Hit.fire` names `Hit` too.
        words_.insert(fold(token.text));
        words_.insert(fold(token.text.substr(0, token.text.find('.'))));
        words_.insert(fold(token.text.substr(0, token.text.rfind('.'))));
        if (token.kind == Token::Kind::name && !holds_events && !follows_mail_word) add_dotted_name(token.text);
      }
      follows_mail_word = token.is("send") || token.is("raise") || token.is("cancel");
    }
  }

  // `foe.target.hp` names three variables.
  void add_dotted_name(std::string_view text) {
    for (const std::string_view name : split(text, '.')) words_.insert(fold(name));
  }

  void add_speech(std::string_view text) {
    for (std::size_t open = text.find('{'); open != std::string_view::npos;) {
      const std::size_t close = text.find('}', open);
      if (close == std::string_view::npos) return;
      add_code(text.substr(open + 1, close - open - 1));
      open = text.find('{', close);
    }
  }

  std::set<std::string> states_;
  std::set<std::string> words_;
};

}  // namespace

void remove_titles(const std::vector<PossibleTitle>& titles, WorldDraft& world) {
  if (titles.empty()) return;
  TitlesByRow rows;
  for (const PossibleTitle& title : titles) rows.emplace(row_of(title.cell.place), &title);
  const UsedNames used{world, rows};
  std::erase_if(rows, [&](const auto& entry) { return used.contains(*entry.second); });
  for (ParsedSheet& sheet : world.parsed_sheets) {
    for (ParsedRow& row : sheet.rows) {
      if (const auto title = rows.find(row_of(row.place)); title != rows.end()) row = title->second->comment;
    }
  }
  const auto is_title = [&](const auto& row) { return rows.contains(row_of(row.name.place)); };
  const auto remove_from = [&](Declarations& declarations) {
    std::erase_if(declarations.constants, is_title);
    std::erase_if(declarations.variables, is_title);
  };
  remove_from(world.shared);
  for (ChartDraft& chart : world.charts) {
    remove_from(chart.declarations);
    std::erase_if(chart.rules, [&](const RuleDraft& rule) { return rows.contains(row_of(rule.state.place)); });
  }
  std::erase_if(world.events, is_title);
  std::erase_if(world.conditions, is_title);
  std::erase_if(world.agents, is_title);
}

}  // namespace stance::detail

// Rewrites each word that has several spellings, which differ only in invisible characters, as its first spelling.
#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "import/tables/final_passes.hpp"
#include "import/tables/unicode.hpp"
#include "import/tables/written_names.hpp"

namespace stance::detail {
namespace {

bool is_beyond_ascii(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }

class Speller {
 public:
  void respell(Declarations& declarations) {
    for (ConstantDraft& constant : declarations.constants) respell_code({&constant.name, &constant.value});
    for (VariableDraft& variable : declarations.variables) {
      respell_code({&variable.name, &variable.type, &variable.start});
    }
  }

  void respell_code(std::initializer_list<Cell*> cells) {
    for (Cell* cell : cells) respell(*cell, "\"'");
  }

  // The name of a used chart stays as it is, because it must match the name of a file.
  void respell_settings(Cell& kind) {
    if (is_plain_ascii(kind.text)) return;
    Cell settings{std::string{settings_in(kind.text)}};
    kind.text.resize(kind.text.size() - settings.text.size());
    respell(settings, "");
    kind.text += settings.text;
  }

  // Text between two of the same `quotes` stays as it is, except for the expressions in its braces.
  void respell(Cell& cell, std::string_view quotes) {
    if (is_plain_ascii(cell.text)) return;
    std::string result;
    char quote = 0;
    bool in_braces = false;
    for (std::string_view rest = cell.text; !rest.empty();) {
      std::size_t length = 0;
      while (length < rest.size() && (is_beyond_ascii(rest[length]) || word_length(rest.substr(length, 1)) == 1)) {
        ++length;
      }
      const std::string_view piece = rest.substr(0, rest.starts_with("{{") ? 2 : std::max<std::size_t>(length, 1));
      if (piece == "{" || piece == "}") in_braces = piece == "{";
      if (quotes.find(piece[0]) != std::string_view::npos && (quote == 0 || quote == piece[0])) {
        quote = quote == 0 ? piece[0] : '\0';
        in_braces = false;
      }
      result += length > 0 && (quote == 0 || in_braces) ? first_spelling(piece) : piece;
      rest.remove_prefix(piece.size());
    }
    cell.text = std::move(result);
  }

 private:
  std::string_view first_spelling(std::string_view word) {
    if (is_plain_ascii(word)) return word;
    std::string visible;
    for (std::string_view rest = word; !rest.empty();) {
      const CodePoint next = first_code_point(rest);
      if (!is_invisible(next.value)) visible += rest.substr(0, next.bytes);
      rest.remove_prefix(next.bytes);
    }
    const std::string& first = spellings_.try_emplace(fold(visible), word).first->second;
    return same_name(first, word) ? word : first;
  }

  std::map<std::string, std::string> spellings_;
};

}  // namespace

void unify_spellings(WorldDraft& world) {
  Speller speller;
  // Declarations come first, so that a name is printed as it was declared.
  for (EventDraft& event : world.events) speller.respell_code({&event.name});
  for (AgentDraft& agent : world.agents) speller.respell(agent.name, "");
  speller.respell(world.shared);
  for (ChartDraft& chart : world.charts) {
    if (chart.scxml != nullptr) continue;
    speller.respell(chart.declarations);
    for (RuleDraft& rule : chart.rules) speller.respell(rule.state, "");
    for (RuleDraft& rule : chart.rules) {
      speller.respell_code({&rule.on, &rule.guard, &rule.condition, &rule.action});
      speller.respell(rule.target, "");
      speller.respell_settings(rule.kind);
    }
  }
  for (ConditionDraft& condition : world.conditions) {
    speller.respell_code({&condition.name});
    for (Cell& slot : condition.slots) speller.respell_code({&slot});
  }
  for (EventDraft& event : world.events) speller.respell_code({&event.type});
  for (AgentDraft& agent : world.agents) {
    speller.respell_code({&agent.count});
    for (StartDraft& start : agent.starts) {
      Cell heading = *start.variable;
      speller.respell_code({&heading, &start.value});
      if (heading.text != start.variable->text) start.variable = std::make_shared<const Cell>(std::move(heading));
    }
  }
  for (InputDraft& input : world.inputs) {
    speller.respell(input.agent, "");
    speller.respell_code({&input.at, &input.event, &input.value, &input.action});
  }
  for (TestCell& expectation : world.expectations) {
    speller.respell(expectation.agent, "");
    speller.respell_code({&expectation.at, &expectation.cell});
  }
}

}  // namespace stance::detail

#include "support/random_world.hpp"

#include <cstdlib>
#include <map>
#include <random>
#include <string_view>
#include <utility>

namespace stance::test {
namespace {

using Grammar = std::map<std::string, std::vector<std::string>, std::less<>>;

// `[name]` stands for one of that name's forms; a form is repeated to make it likelier. The first form of a name never
// leads back to it. Every row that could feed a loop or a mail storm burns fuel, of which each tick brings a little.
Grammar language() {
  return {
      {"digit", {"1", "2", "3", "4", "5", "7"}},
      {"int",
       {"[digit]", "[digit]", "hits", "hits", "level", "STEP", "([int] + [int])", "([int] - [int])", "([int] * [int])",
        "([int] % [int])", "random(0, [digit])", "clamp([int], -9, 9)", "round([float])", "if([test], [int], [int])"}},
      {"float",
       {"heat", "heat", "0.25", "1.5", "dt", "elapsed", "([int] / [int])", "([float] + [float])", "([float] * [float])",
        "random(0.0, 2.0)", "sqrt([float])", "min([float], [int])", "abs([float] - 1)"}},
      {"sure test",
       {"alert", "not alert", "hits % 2 == 0", "heat < 1.5", "mood == calm", "in([state])", "not in([state])",
        "elapsed > 0.25", "friend != none"}},
      {"test",
       {"[sure test]", "[sure test]", "chance(0.5)", "chance(0.2)", "[int] < [int]", "[float] >= [float]",
        "([test] and [test])", "([test] or [test])"}},
      {"guard", {"true", "true", "[test]"}},
      {"time", {"[digit] ticks", "[digit] ticks", "0.25s", "300ms", "random(0.1s, 0.6s)", "(hits % 4) ticks"}},
      {"event", {"Ping", "Ping.loud", "Pong", "Alarm"}},
      {"events", {"[event]", "[event]", "[event]", "Ping+Alarm"}},
      {"letter", {"[events]", "Ping with [int]", "Pong with [float]"}},
      {"who", {"self", "chief", "friend", "crowd", "all"}},
      {"action",
       {"hits += 1", "hits = [int]", "heat = clamp([float], -50, 50)", "heat *= 0.5", "alert = [test]", "mood = [mood]",
        "say \"{hits} {heat} {mood}\"", "note([int], [float])", "raise [letter]", "send [letter] to [who]",
        "send [letter] to [who] after [time]", "send [letter] after [time]", "cancel [events]"}},
      {"actions", {"[action]", "[action]", "[action]; [actions]"}},
      {"mood", {"calm", "wary", "wild"}},
      {"sure target", {"[state]", "[state]", "[state]", "resume [state]", "back", "stay", "[state]: 2, [state]: hits"}},
      {"target", {"[sure target]", "[sure target]", "[state]: [int], [state], [state]: [float]"}},
      {"maybe target", {"", "[target]", "[target]"}},
      {"clock", {"tick", "after [time]", "after [time]", "for [time]", "every [time]"}},
      {"signal", {"[events]", "[events]", "Pong, Alarm", "any"}},
      {"burn", {"fuel > 0 and [guard] | fuel -= 1; [actions]"}},
      {"entry row", {"enter | [burn] |"}},
      {"row",
       {"[entry row]", "exit | [burn] |", "[clock] | [guard] | [actions] | [maybe target]",
        "[clock] | [test] | [actions] | [target]", "[signal] | [burn] | [maybe target]", "[signal] | [burn] | [target]",
        "Ping | fuel > 0 | fuel -= 1; hits += value; friend = sender | [maybe target]",
        "| fuel > 0 and [sure test] | fuel -= 1 | [sure target]"}},
      {"done row", {"done | [burn] | [maybe target]"}},
      {"input", {"[input agent] | [events] | |", "[input agent] | Ping | [digit] |", "[input agent] | | | hits += 3"}},
      {"input agent", {"", "chief", "crowd"}},
  };
}

void add_forms(Grammar& grammar, const std::string& name, std::initializer_list<const char*> forms) {
  grammar[name].insert(grammar[name].end(), forms.begin(), forms.end());
}

// Newcomers have the level 0. They spawn nothing, and soon remove themselves.
void add_social_forms(Grammar& grammar, bool shares) {
  const auto add = [&](const std::string& name, std::initializer_list<const char*> forms) {
    add_forms(grammar, name, forms);
  };
  add("group", {"crowd", "extra", "band", "all"});
  add("member test", {"it.alert", "it.hits > hits", "it.in([state])", "it.friend.hits < 2", "it.mood == mood",
                      "distance(heat, level, it.heat, it.level) < 6"});
  add("other", {"friend", "chief", "self", "friend.friend", "lowest([group], it.heat)",
                "highest([group], it.hits - hits, [member test])"});
  add("int", {"[other].hits", "gold", "count([group], [member test])", "sum([group], it.hits, [member test])",
              "choose(hits, 1, [int], 3)"});
  add("float", {"[other].heat", "sum([group], it.heat * heat)"});
  add("sure test", {"alive([other])", "[other].in([state])", "gold > 2"});
  add("letter", {"Hit with amount = [int], knock = [float]"});
  add("action", {"friend = pick([group], [member test])", "friend = [other]",
                 "send Alarm to [group] where it.level == level + 1"});
  add("row", {"Hit | fuel > 0 | fuel -= 1; hits += value.amount; heat = clamp(value.knock, -9, 9) | [maybe target]",
              "[clock] | level % 32 == 1 | spawn extra count 2 with level = 0, hits = random(0, 9), friend = self |",
              "[clock] | level % 16 == 3 and [test] | remove self |"});
  add("input",
      {"band | Hit | amount = 2 |", "chief | | | spawn extra with level = 0", "chief | | | remove extra; gold += 1"});
  if (shares) add("action", {"gold = (gold + [int]) % 7", "hits = count([group])"});
}

void add_reuse_and_timing_forms(Grammar& grammar, Style style) {
  if (style.reuses) {
    add_forms(grammar, "int", {"stride", "roll([int])"});
    add_forms(grammar, "sure test", {"warm"});
    for (const char* name : {"target", "sure target"})
      add_forms(grammar, name, {"best [state]: hits, [state]: heat", "best [state]: stride - 3, [state]: level % 3"});
    add_forms(grammar, "target", {"best [state]: [int], [state]: [float], [state]: 1"});
  }
  if (style.defers) {
    add_forms(grammar, "row",
              {"[signal] | | | defer [digit] ticks", "[events] | | | defer (hits % 4) ticks",
               "[events] | [sure test] | | defer 1s", "Alarm | | | defer"});
  }
  if (style.timed) {
    add_forms(grammar, "scale", {"1", "1", "0.5", "2", "0.3", "(level % 4 + 1) / 2"});
    add_forms(grammar, "float", {"timescale"});
    add_forms(grammar, "action", {"freeze [digit] ticks", "freeze random(0s, 0.3s)", "timescale = [scale]"});
    add_forms(grammar, "input", {"[input agent] | | | timescale = [scale]", "[input agent] | | | freeze 2 ticks"});
  }
}

constexpr std::string_view base_declarations = R"(
constant | value
LONG     | 1
LONGER   | LONG * 2

variable     | type    | start
stride       | formula | hits % 3 + LONGER
warm         | formula | heat > 1 or stride == 4
roll(n: int) | formula | random(0, 3) + n - n % 2
)";

constexpr std::string_view part_form = R"(state | kind | on | if | do | to
Wind | | after WIND ticks | | swings += 1 | Strike
     | | [row]
Strike | | tick | late | | Over
     | | [row]
Over | final

constant | value
WIND     | 1

variable | type    | start
swings   | int     |
late     | formula | (swings + hits) % 3 < WIND
)";

constexpr std::string_view declarations = R"(
constant | value
STEP     | 2

variable | type             | start
fuel     | int              | 4
level    | int              | index
hits     | int              | random(0, 3)
heat     | float            | level / 2
alert    | bool             |
mood     | calm, wary, wild |
friend   | agent            |

event | type
Ping  | int
Pong  | float
Alarm |
)";

class Generator {
 public:
  Generator(std::uint32_t seed, Style style) : random_(seed), style_(style) {
    if (style.plain) {
      grammar_["sure target"] = grammar_["target"] = {"[state]", "[state]", "[state]", "[state]", "stay"};
      if (below(2) == 0) grammar_["row"][1] = "[clock] | [test] | [actions] | [state]";
    }
    if (style.calm) {
      grammar_["clock"] = {"after [time]", "after [time]", "after (level % 40) ticks",
                           "every [time]", "every 2s",     "tick"};
      grammar_["sure test"] = {"alert", "not alert", "hits % 2 == 0", "heat < 1.5", "in([state])", "level % 5 == 0"};
    }
    if (style.quiet) {
      grammar_["loud action"] = grammar_["action"];
      grammar_["action"] = {"hits += 1",      "hits = [int]",  "heat = clamp([float], -50, 50)", "heat *= 0.5",
                            "alert = [test]", "mood = [mood]", "hits = (hits + level) % 5",      "alert = not alert",
                            "heat += dt",     "[loud action]"};
      if (!style.calm)
        add_forms(
            grammar_, "row",
            {"tick | [test] | [actions] | [target]", "tick | [guard] | [actions] |", "tick | [test] | | [target]"});
    }
    if (style.social) add_social_forms(grammar_, style.shares);
    add_reuse_and_timing_forms(grammar_, style);
  }

  RandomWorld world(int crowd) && {
    if (crowd > 10) grammar_["who"] = {"self", "self", "chief", "friend"};  // or mail would grow as its square
    grow("", RandomState::Kind::plain, 0);
    std::string cast = "agent | chart | count | friend\nchief | actor | |\n";
    cast += "crowd | actor | " + std::to_string(crowd) + " | chief\n";
    if (style_.social) {
      cast = "agent | chart | count | friend | group\nchief | actor | | | band\ncrowd | actor | " +
             std::to_string(crowd) +
             " | chief\nextra | actor | 0 | | band\n\nvariable | type\ngold | shared int\n\nevent | type\nHit | "
             "amount: int, knock: float\n";
    }
    // Each draw is a statement or an item in braces, because compilers order the operands of `+` differently.
    BarSheets sheets{{"actor.csv", rules()}, {"cast.csv", cast + std::string{declarations}}, {"script.csv", inputs()}};
    if (style_.reuses) add_base_and_part(sheets);
    return {std::move(sheets), std::move(states_)};
  }

 private:
  using Kind = RandomState::Kind;

  // The standard's distributions differ between libraries; the engine itself does not.
  std::size_t below(std::size_t bound) { return random_() % bound; }

  void grow(const std::string& path, Kind kind, std::size_t depth) {
    const std::size_t index = states_.size();
    states_.push_back({path, kind});
    const bool nests = depth == 0 || kind == Kind::parallel || (kind == Kind::plain && below(depth + 1) == 0);
    if (!nests || depth == 4) return;
    const std::size_t children = 2 + below(depth == 0 ? 3 : 2);
    for (std::size_t i = 0; i < children; ++i) {
      const std::string name = "S" + std::to_string(states_.size());
      const std::string child = depth == 0 ? name : path + "/" + name;
      Kind child_kind = depth < 3 && below(5) == 0 ? Kind::parallel : Kind::plain;
      if (i > 0 && kind != Kind::parallel && below(depth == 0 ? 16 : 3) == 0) child_kind = Kind::final;
      grammar_["state"].push_back(below(2) == 0 ? name : child);
      states_[index].children.push_back(child);
      grow(child, child_kind, depth + 1);
    }
  }

  std::string rules() {
    std::string text = "state | kind | on | if | do | to\n";
    text += style_.calm ? "* | | every (5 + level % 9) ticks | | fuel = 4 |\n" : "* | | tick | | fuel = 4 |\n";
    if (style_.social) text += "| | after 0.4s | level == 0 | remove self |\n";
    // This keeps every agent from staying idle for ever.
    text += expand(style_.plain ? "| | every 0.9s | | | [state]\n" : "| | every 0.9s | | | [state], [state]\n");
    std::map<std::string, std::string> kinds;
    for (const RandomState& state : states_) {
      if (state.kind != Kind::parallel && !state.children.empty() && below(3) == 0) {
        kinds[state.children[below(2)]] = "initial ";
      }
      std::string& kind = kinds[state.path];
      if (state.kind != Kind::plain) kind += state.kind == Kind::parallel ? "parallel" : "final";
      if (!state.path.empty()) text += state.path + " | " + kind + "\n";

      const bool finishes = state.kind == Kind::final && state.path.find('/') == std::string::npos;
      const std::size_t rows = 1 + below(state.children.empty() ? 4 : 2);
      for (std::size_t i = 0; i < rows; ++i) text += expand(finishes ? "| | [entry row]\n" : "| | [row]\n");
      if (!state.path.empty() && !state.children.empty() && below(2) == 0) text += expand("| | [done row]\n");
    }
    return text;
  }

  // The rows so far become the base. The heir adds rows to some of its states, and makes some leaves use the part.
  void add_base_and_part(BarSheets& sheets) {
    std::string heir = expand("state | kind | on | if | do | to\n* | use base with LONG = [digit]\n");
    std::vector<RandomState> states;
    for (RandomState& state : states_) {
      const bool may_grow = !state.path.empty() && state.kind != Kind::final;
      const bool has_part = may_grow && state.kind == Kind::plain && state.children.empty() && below(3) == 0;
      if (may_grow && below(3) == 0) heir += state.path + expand(" | | [row]\n");
      if (has_part) {
        heir += state.path + expand(" | use part with WIND = [digit] | [done row]\n");
        state.children = {state.path + "/Wind", state.path + "/Strike", state.path + "/Over"};
      }
      states.push_back(state);
      if (!has_part) continue;
      for (const std::string& child : state.children)
        states.push_back({child, child.ends_with("Over") ? Kind::final : Kind::plain});
    }
    const bool uses_part = states.size() > states_.size();
    states_ = std::move(states);
    sheets.push_back({"base.csv", std::exchange(sheets[0].text, heir) + std::string{base_declarations}});
    if (uses_part) sheets.push_back({"part.csv", expand(part_form)});
  }

  std::string inputs() {
    std::string text = "at | agent | event | value | do\n";
    for (std::size_t tick = below(3); tick < 40; tick += below(6)) text += std::to_string(tick) + expand("|[input]\n");
    return text;
  }

  std::string expand(std::string_view form, int depth = 0) {
    std::string text;
    for (std::size_t open = form.find('['); open != std::string_view::npos; open = form.find('[')) {
      const std::size_t close = form.find(']', open);
      const std::vector<std::string>& forms = grammar_.at(std::string{form.substr(open + 1, close - open - 1)});
      text += form.substr(0, open);
      text += expand(forms[depth < 7 ? below(forms.size()) : 0], depth + 1);
      form.remove_prefix(close + 1);
    }
    return text += form;
  }

  std::mt19937 random_;
  Style style_;
  Grammar grammar_ = language();
  std::vector<RandomState> states_;
};

}  // namespace

RandomWorld random_world(std::uint32_t seed, int crowd, Style style) { return Generator{seed, style}.world(crowd); }

std::uint32_t seeds_to_try(std::uint32_t usual) {
  const char* asked = std::getenv("STANCE_SEEDS");
  return asked != nullptr ? static_cast<std::uint32_t>(std::stoul(asked)) : usual;
}

}  // namespace stance::test

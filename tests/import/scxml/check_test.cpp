// The warnings about statecharts.
#include "compiler/checks/soundness.hpp"
#include "import/scxml/support.hpp"

namespace stance::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Warnings of_statechart(const std::string& text) { return warnings_of(check(read_statechart(text).value())); }

TEST(CheckStatechart, events_keep_their_case_and_advice_uses_its_words) {
  const auto second = [](const std::string& event) {
    return of_statechart("<state id='a'><transition event='go' target='a'/>\n<transition event='" + event +
                         "' target='a'/></state>");
  };
  EXPECT_THAT(second("go.far"), ElementsAre("2 this transition never fires: line 1 ('go') always goes first; move this "
                                            "one above it, or give line 1 a 'cond'"));
  EXPECT_THAT(second("Go"), IsEmpty());
}

TEST(CheckStatechart, a_historys_default_is_a_way_in) {
  const auto entered_by = [](const std::string& target) {
    return of_statechart("<state id='a'><transition event='go' target='" + target +
                         "'/></state><state id='p'><history id='h'><transition target='y'/></history>"
                         "<state id='x'/><state id='y'/><transition event='again' target='p'/>"
                         "<transition event='out' target='a'/></state>");
  };
  EXPECT_THAT(entered_by("p"), ElementsAre(HasSubstr("'p/y' cannot be reached")));
  EXPECT_THAT(entered_by("h"), IsEmpty());
}

TEST(CheckStatechart, a_done_event_needs_its_final_state) {
  const auto ending_in = [](const std::string& child) {
    return of_statechart("<state id='p'><" + child +
                         " id='x'/><transition event='done.state.p go' target='p'/></state>");
  };
  EXPECT_THAT(ending_in("state"), ElementsAre(HasSubstr("'done.state.p' never comes")));
  EXPECT_THAT(ending_in("final"), IsEmpty());
}

TEST(CheckStatechart, a_send_that_no_transition_hears_is_for_the_game) {
  const auto with = [](const std::string& element) {
    return of_statechart("<state id='a'><transition event='go' target='a'><" + element +
                         " event='lamp'/></transition></state>");
  };
  EXPECT_THAT(with("send"), IsEmpty());
  EXPECT_THAT(with("raise"), ElementsAre(HasSubstr("never handles it")));
}

TEST(CheckStatechart, a_transition_with_only_actions_may_end) {
  EXPECT_THAT(of_statechart("<datamodel><data id='n' expr='0'/></datamodel><state id='a'>"
                            "<transition cond='n == 3' target='end'/>"
                            "<transition><assign location='n' expr='n + 1'/></transition></state><final id='end'/>"),
              IsEmpty());
}

class ScxmlGenerator : public ChartGenerator {
 public:
  using ChartGenerator::ChartGenerator;

  Draft write() {
    std::string text = "<datamodel><data id='n' expr='0'/></datamodel>\n";
    for (const std::string& child : states()[0].children) write_state(child, text);
    return read_statechart(text).value();
  }

 private:
  void write_state(const std::string& path, std::string& text) {
    const RandomState& state =
        *std::find_if(states().begin(), states().end(), [&](const auto& one) { return one.path == path; });
    const std::string tag = state.kind == Kind::parallel ? "parallel" : state.kind == Kind::final ? "final" : "state";
    text += "<" + tag + " id='" + id_of(path) + "'";
    if (tag == "state" && !state.children.empty() && below(2) == 0) text += " initial='" + inside(state) + "'";
    text += ">\n";
    if (!state.children.empty()) {
      text += "<history id='h" + id_of(path) + "' type='" + pick({"deep", "shallow"}) + "'>";
      text += "<transition target='" + inside(state) + "'/></history>\n";
    }
    for (std::size_t count = tag == "final" ? 0 : below(3); count > 0; --count) {
      const RandomState& goal = pick_state();
      const std::string event = pick({"A", "A", "B", "A.x", "*", "done.state." + id_of(path), ""});
      text += "<transition" + (event.empty() ? "" : " event='" + event + "'");
      text += pick({"", "", " cond='n == 1'"});
      text += pick({"", " type='internal'"});
      text += " target='" + std::string{!goal.children.empty() && below(2) == 0 ? "h" : ""} + id_of(goal.path) + "'>";
      text += "<log expr='" + next_line(text, 1) + "'/></transition>\n";
    }
    for (const std::string& child : state.children) write_state(child, text);
    text += "</" + tag + ">\n";
  }

  std::string inside(const RandomState& parent) {
    std::vector<std::string> ids;
    for (const RandomState& state : states()) {
      if (state.path.starts_with(parent.path + "/")) ids.push_back(id_of(state.path));
    }
    return pick(ids);
  }
};

TEST(Soundness, no_run_of_a_careless_statechart_contradicts_a_warning) {
  WarningCounts counts = check_random_charts<ScxmlGenerator>({"A", "B", "A.x", "C"});
  for (const char* kind : {"cannot be reached", "no way out", "never fires", "never comes", "loops"}) {
    EXPECT_GE(counts[kind], 5) << kind;
  }
}

}  // namespace
}  // namespace stance::test

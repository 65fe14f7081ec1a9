// The values that a statechart's events carry.
#include "import/scxml/support.hpp"

namespace stance::test {
namespace {

// On `go` the chart runs `actions`, and on `e` it says `expression`.
std::string sending(const std::string& actions, const std::string& expression) {
  return "<datamodel><data id='n' expr='3'/></datamodel><state id='a'><transition event='go'>" + actions +
         "<assign location='n' expr='n + 1'/></transition><transition event='e'><log expr=\"" + expression +
         "\"/></transition></state>";
}

std::string said_after_go(Play& play) {
  const std::string at_once = play.send("go");
  return at_once + play.step(3);
}

TEST(EventData, FieldsHaveTheValuesOfWhenTheyWereSent) {
  for (const std::string how : {"", "delay='200ms'", "target='#_internal'"}) {
    Play play = statechart(sending("<send event='e.x' namelist='n' " + how + "><param name='half' expr='n / 2'/>" +
                                       "<param name='big' expr='n > 2'/><param name='N' location='n'/></send>",
                                   "'=' + _event.data.n + ',' + _event.data['half'] + ',' + _event.data.big + ',' + "
                                   "_event.data.N + ',' + _event.data.absent"));
    EXPECT_THAT(said_after_go(play), testing::EndsWith("=3,1.5,true,3,0")) << how;
  }
}

TEST(EventData, OneFieldIsNeverTakenForAnother) {
  Play play = statechart(sending("<send event='e.x' namelist='n'/>", "'=' + _event.data.other"));
  EXPECT_THAT(said_after_go(play), testing::EndsWith("=0"));
}

TEST(EventData, ContentIsTheWholeOfTheData) {
  for (const std::string content : {"<content expr='n + 4'/>", "<content> 7 </content>"}) {
    Play play = statechart(sending("<send event='e'>" + content + "</send>", "'=' + _event.data"));
    EXPECT_THAT(said_after_go(play), testing::EndsWith("=7"));
  }
}

TEST(EventData, TheGameSendsAndReadsOneValue) {
  const Draft draft = read_statechart(R"(<state id='a'><transition event='e' cond='_event.data.speed > 3'>
      <send event='fast'><param name='by' expr='_event.data.speed - 3'/></send></transition></state>)")
                          .value();
  World world;
  world.load(draft).value();
  std::vector<float> heard;
  world.observe([&](const Record& record) {
    if (record.type == Record::Type::receive && record.message->has("fast"))
      heard.push_back(record.message->get<float>().value());
  });
  world.send("all", "e", {.with = 3.5});
  world.send("all", "e", {.with = 3});
  world.send("all", "e", {.with = 5});
  world.step();
  EXPECT_THAT(heard, testing::ElementsAre(0.5F, 2.0F));
}

TEST(EventData, FieldsAreSavedHashedAndCancelled) {
  const auto chart = [](const std::string& value, const std::string& more = "") {
    return sending(
        "<send event='e' id='t' delay='200ms' namelist='n'><param name='p' expr='" + value + "'/></send>" + more,
        "'=' + _event.data.n + ',' + _event.data.p");
  };
  Play first = statechart(chart("1"));
  Play other = statechart(chart("2"));
  first.send("go");
  other.send("go");
  EXPECT_NE(first.world().hash(), other.world().hash());
  Play restored = statechart(chart("1"));
  restored.world().restore(first.world().save().value()).value();
  EXPECT_EQ(restored.world().hash(), first.world().hash());
  EXPECT_THAT(restored.step(3), testing::EndsWith("=3,1"));
  Play cancelling = statechart(chart("1", "<cancel sendid='t'/>"));
  EXPECT_EQ(said_after_go(cancelling), "");
}

TEST(EventData, TextIsLeftOutWithAWarningAndCannotBeRead) {
  const std::string send = "<onentry><send event='e'><param name='s' expr='\"hi\"'/></send></onentry>";
  const Result<Draft> unread = read_statechart("<state id='a'>" + send + "</state>");
  EXPECT_TRUE(unread);
  EXPECT_THAT(to_string(unread.diagnostics()), testing::HasSubstr("sent without this value"));
  EXPECT_FALSE(read_statechart("<state id='a'>" + send + "<transition event='e' cond='_event.data.s'/></state>"));
}

TEST(EventData, AnEventHasAtMostEightFields) {
  const auto with = [](int count) {
    std::string params;
    for (int index = 0; index < count; ++index) params += "<param name='p" + std::to_string(index) + "' expr='1'/>";
    return read_statechart(sending("<send event='e'>" + params + "</send>", "n"));
  };
  EXPECT_TRUE(with(8));
  EXPECT_THAT(to_string(with(9).diagnostics()), testing::HasSubstr("the limit is 8"));
}

}  // namespace
}  // namespace stance::test

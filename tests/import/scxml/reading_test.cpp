// What is read of SCXML, and what is refused.
#include "import/scxml/support.hpp"

namespace stance::test {
namespace {

std::string messages_for(const std::string& text) { return to_string(read_statechart(text).diagnostics()); }

TEST(Scxml, ReadsWhatEditorsWrite) {
  const std::string text = "<?xml version='1.0'?><!DOCTYPE scxml><!-- " + std::string(100'000, 'x') + R"( -->
    <s:scxml xmlns:s='http://www.w3.org/2005/07/scxml' xmlns:qt='urn:editor' qt:editorversion='9' initial=' b '>
      <qt:editorinfo geometry='1;2'><s:state id='not a state'/></qt:editorinfo>
      <s:transition event='  reset   again ' target=' a ' cond=' In( b ) ' type=''/>
      <s:state id=' a '/>
      <s:state id='b'><s:transition event='' target=''/>
        <s:onentry><qt:editorinfo/><s:log expr='JSON.stringify(x)'/></s:onentry><s:state/></s:state>
    </s:scxml>)";
  EXPECT_THAT(
      messages_for(text),
      testing::MatchesRegex("hero.scxml:6: warning: this transition is empty.*:7: warning: this <log> is left out.*"));
  EXPECT_EQ(statechart(text).send("again"), "-b/[state1] -b +a");
}

struct Refusal {
  const char* text;
  const char* reason;
};

void expect_refusals(const std::string& before, const std::string& after, std::initializer_list<Refusal> refusals) {
  for (const auto& [text, reason] : refusals) {
    const std::string document = "<datamodel><data id='x' expr='0'/></datamodel>" + before + "\n" + text + "\n" + after;
    EXPECT_FALSE(read_statechart(document)) << text;
    EXPECT_THAT(messages_for(document),
                testing::AllOf(testing::HasSubstr("hero.scxml:2: error"), testing::HasSubstr(reason)))
        << text;
  }
}

TEST(Scxml, RefusesContentThatItCannotRunByLine) {
  expect_refusals("<state id='a'><onentry>", "</onentry></state>",
                  {{"<script>x = 1</script>", "needs ECMAScript"},
                   {"<if cond='true'><foreach array='x' item='y'/></if>", "needs ECMAScript"},
                   {"<send event='e'><param name='p'/></send>", "either an 'expr' or a 'location'"},
                   {"<send event='e' namelist='x x'/>", "twice"},
                   {"<send event='e' namelist='y'/>", "unknown name 'y'"},
                   {"<send event='e' namelist='x'><content expr='1'/></send>", "cannot have another"},
                   {"<param name='p' expr='1'/>", "cannot stand here"},
                   {"<send event='e' target='#_parent'/>", "only to itself"},
                   {"<send event='e' type='http'/>", "event processor"},
                   {"<send event='e' delayexpr='x'/>", "constant text"},
                   {"<send event='e' delay='5'/>", "its unit"},
                   {"<raise evnt='e'/>", "did you mean 'event'"},
                   {"<rase event='e'/>", "did you mean 'raise'"},
                   {"<else/>", "cannot stand here"},
                   {"<if cond='x'><else/><elseif cond='x'/></if>", "last branch"},
                   {"<assign location='y' expr='1'/>", "not the id of a <data>"},
                   {"<assign location='x' expr='true'/>", "keep to one"},
                   {"<assign location='x' expr='\"text\"'/>", "not text"},
                   {"<assign location='x' expr='Math.abs(x)'/>", "ECMAScript at 'Math'"},
                   {"<assign location='x' expr='--x'/>", "ECMAScript at '--'"},
                   {"<assign location='x' expr='010'/>", "ECMAScript"},
                   {"<if cond='x = 1'/>", "ECMAScript at '='"},
                   {"<if cond='_event.data > 1'/>", "only in a <transition> that has an 'event'"},
                   {"<if cond='_event.name'/>", "only '_event.data'"},
                   {"<if cond='In(b)'/>", "unknown state 'b'"}});
}

TEST(Scxml, RefusesStatesThatMakeNoSenseByLine) {
  expect_refusals(
      "<state id='p'><state id='a'/><state id='b'/>", "</state><state id='q'/>",
      {{"<invoke src='other'/>", "<invoke>"},
       {"<final id='f'><donedata/></final>", "payload"},
       {"<state id='a'/>", "is taken, on line 1"},
       {"<state id='a/b'/>", "an id may hold no"},
       {"<transition event='e' target='A'/>", "unknown state 'A'"},
       {"<transition event='e' target='a b'/>", "cannot be entered together"},
       {"<transition><raise event='e'/></transition>", "without end"},
       {"<initial><transition target='q'/></initial>", "not inside 'p'"},
       {"<history id='h'><transition target='h'/></history>", "history of the same state"},
       {"<datamodel><data id='y'>[1]</data></datamodel><transition event='e' cond='y'/>", "only from 'expr'"},
       {"<datamodel><data id='y' src='file:y'/></datamodel><transition event='e' cond='y'/>", "'src'"},
       {"<state id=c/>", "not well-formed"}});
}

TEST(Scxml, IgnoresADataModelThatNothingUses) {
  const auto with = [](const std::string& attributes, const std::string& inside) {
    return messages_for("<scxml " + attributes + "><datamodel><data id='n' expr='1'/><data id='list' expr='{1, 2}'/>" +
                        "</datamodel><state id='a'>" + inside + "</state></scxml>");
  };
  EXPECT_EQ(
      with("datamodel='lua' binding='late'", "<transition event='e' cond='In(a)'><log expr='\"hi\"'/></transition>"),
      "");
  EXPECT_THAT(with("datamodel='lua'", "<transition event='e' cond='n'/>"), testing::HasSubstr("data model 'lua'"));
  EXPECT_THAT(with("datamodel='lua'", "<transition event='e' cond='0'/>"), testing::HasSubstr("data model 'lua'"));
  EXPECT_EQ(with("", "<transition event='e' cond='n'/>"), "");
  EXPECT_THAT(with("", "<transition event='e' cond='list'/>"), testing::HasSubstr("error"));
  EXPECT_THAT(with("binding='late'", "<datamodel><data id='m' expr='n'/></datamodel>"),
              testing::HasSubstr("'binding'"));
}

TEST(Scxml, WarnsOfAnEventInQuotes) {
  for (const std::string element : {"transition", "raise", "send"}) {
    const auto naming = [&](const std::string& event) {
      const std::string tag = "<" + element + " event=\"" + event + "\"/>";
      return messages_for("<state id='a'>" + (element == "transition" ? tag : "<onexit>" + tag + "</onexit>") +
                          "</state>");
    };
    EXPECT_THAT(naming("'ring'"), testing::HasSubstr("warning: the quotes in 'ring' are part of the event's name"));
    EXPECT_EQ(naming("ring"), "");
  }
  EXPECT_EQ(messages_for("<state id='a'><onexit><send eventexpr=\"'ring'\"/></onexit></state>"), "");
}

TEST(Scxml, ReadsNoEntityAndLimitsDepth) {
  EXPECT_THAT(messages_for("<!DOCTYPE scxml [<!ENTITY e SYSTEM 'secret.txt'>]><scxml><state id='&e;'/></scxml>"),
              testing::HasSubstr("never read"));
  const auto nested = [](const std::string& open, const std::string& close) {
    std::string text;
    for (int level = 0; level < 20'000; ++level) text += open;
    for (int level = 0; level < 20'000; ++level) text += close;
    return text;
  };
  for (const std::string& text : {nested("<parallel>", "</parallel>"),
                                  "<state><onentry>" + nested("<if cond='true'>", "</if>") + "</onentry></state>",
                                  "<state><transition cond='" + nested("(", ")") + "'/></state>",
                                  "<state><transition cond='" + nested("1+", "") + "1'/></state>"}) {
    EXPECT_THAT(messages_for(text), testing::HasSubstr("too deep"));
  }
}

TEST(Scxml, NeverDropsWhatLooksLikePartOfTheChartInSilence) {
  const std::string include = "<i:include xmlns:i='http://www.w3.org/2001/XInclude' href='more.scxml'/>";
  const auto about = [](const std::string& inside) {
    return messages_for("<scxml xmlns:s='http://www.w3.org/2005/07/scxml' xmlns:e='urn:editor'><state id='a'>\n" +
                        inside + "</state></scxml>");
  };
  for (const std::string& text :
       {include, "<datamodel>" + include + "</datamodel>", "<onexit>" + include + "</onexit>"})
    EXPECT_THAT(about(text), testing::HasSubstr(":2: error: Stance never includes"));
  EXPECT_THAT(about("<x:transition target='a'/>"), testing::HasSubstr(":2: warning: 'x:transition' is ignored"));
  EXPECT_THAT(about("<state xmlns='urn:slip'/>"), testing::HasSubstr(":2: warning: 'state' is ignored"));
  EXPECT_THAT(about("<transition s:cond='false' target='a'/>"), testing::HasSubstr(":2: error: an attribute"));
  EXPECT_THAT(about("<transition event='x, y'/>"), testing::HasSubstr(":2: warning: 'x,' is read as one"));
  EXPECT_EQ(about("<e:layout/><transition event='x y' e:cond='false'/>"), "");
}

}  // namespace
}  // namespace stance::test

#include <gmock/gmock.h>

#include <map>
#include <random>

#include "studio/player.hpp"
#include "studio/studio.hpp"
#include "support/random_world.hpp"

namespace stance::studio {
namespace {

using testing::HasSubstr;

const std::string walking_guard =
    "variable,start\nx,0.0\ny,0\nnoises,0\n\n"
    "state,on,do,to\nPatrol,tick,x += 1,\nPatrol,Noise,noises += 1,Search\nSearch,after 5 ticks,,Patrol\n";

class Page {
 public:
  json ask(const char* method, json request = json::object()) {
    request["method"] = method;
    return json::parse(studio.answer(request.dump()));
  }

  json check(const std::map<std::string, std::string>& sheets) {
    json files = json::array();
    for (const auto& [name, text] : sheets) files.push_back({{"name", name}, {"text", text}});
    return ask("check", {{"files", files}});
  }

  json start(const std::map<std::string, std::string>& sheets) {
    EXPECT_EQ(check(sheets)["ok"], true);
    ask("restart", {{"rate", 10}, {"seed", "3"}});
    return ask("follow", {{"agent", 1}});
  }

  // One request may run fewer ticks, if the machine is slow.
  json step(int ticks) {
    json status = ask("status");
    for (const int goal = status["tick"].get<int>() + ticks; status["tick"] < goal;) {
      status = ask("step", {{"ticks", goal - status["tick"].get<int>()}});
      if (status.contains("stop")) break;
    }
    return status;
  }

  Player player;
  Studio studio{
      {.world = [this](const Request& request, const Workspace& sheets) { return player.answer(request, sheets); }}};
};

TEST(StudioCheck, errors_name_their_cells_and_the_names_are_still_listed) {
  Page page;
  const json checked = page.check({{"guard.csv", "state,on,to\nPatrol,Noise,Serch\nSearch,Quiet+Dark,Patrol\n"}});
  EXPECT_EQ(checked["ok"], false);
  EXPECT_EQ(checked["diagnostics"][0]["row"], 2);
  EXPECT_EQ(checked["diagnostics"][0]["column"], 3);
  EXPECT_EQ(checked["charts"][0]["states"], json({"Patrol", "Search"}));
  EXPECT_EQ(checked["events"], json({"Noise", "Quiet+Dark"}));
  EXPECT_THAT(page.ask("drawing", {{"chart", "guard"}})["note"].get<std::string>(), HasSubstr("Serch"));
}

TEST(StudioCheck, an_arrow_names_its_row_and_its_state) {
  Page page;
  page.check({{"guard.csv", walking_guard}});
  const json edges = page.ask("drawing", {{"chart", "guard"}})["edges"];
  const json noise{{"rows", json::array({{{"file", "guard.csv"}, {"row", 8}}})}, {"to", "Search"}};
  EXPECT_NE(std::find(edges.begin(), edges.end(), noise), edges.end()) << edges;
}

TEST(StudioPlayer, a_rewind_gives_what_was_seen_on_that_tick) {
  for (std::uint32_t seed = 0; seed < test::seeds_to_try(8); ++seed) {
    std::map<std::string, std::string> sheets;
    for (const test::BarSheet& sheet :
         test::random_world(seed, seed % 2 == 0 ? 3 : 60, {.social = seed % 4 < 2}).sheets)
      sheets[sheet.file] = csv_of(sheet);
    Page page;
    page.start(sheets);
    std::mt19937 random{seed};
    std::map<int, json> seen;
    for (int round = 0; round < 20; ++round) {
      page.step(1 + static_cast<int>(random() % 9));
      const json status = page.ask("set", {{"agent", 1}, {"name", "hits"}, {"value", "hits + 1"}});
      if (!status.contains("error")) seen[status["tick"]] = {status["agent"], page.ask("agents", {{"query", ""}})};
    }
    for (const auto& [tick, agents] : seen) {
      const json status = page.ask("rewind", {{"tick", tick}});
      EXPECT_EQ(json({status["agent"], page.ask("agents", {{"query", ""}})}), agents) << seed << " at " << tick;
    }
  }
}

TEST(StudioPlayer, an_edit_holds_after_a_rewind) {
  Page page;
  page.start({{"guard.csv", walking_guard}});
  page.step(7);
  page.ask("set", {{"agent", 1}, {"name", "y"}, {"value", "9"}});
  page.step(3);
  page.check({{"guard.csv", std::string{walking_guard}.replace(walking_guard.find("x += 1"), 6, "x += 100")}});
  EXPECT_EQ(page.ask("apply")["ok"], true);
  page.ask("rewind", {{"tick", 4}});
  const json status = page.step(1);
  EXPECT_EQ(status["agent"]["variables"][0]["value"], "104");
  EXPECT_EQ(status["range"]["last"], 10);
  EXPECT_EQ(page.step(5)["agent"]["variables"][1]["value"], "9");
  EXPECT_EQ(page.ask("rewind", {{"tick", 6}})["agent"]["variables"][0]["value"], "204");
}

TEST(StudioPlayer, each_kind_of_breakpoint_stops_at_the_end_of_its_tick) {
  for (const json& breakpoint : {json{{"kind", "state"}, {"chart", "guard"}, {"state", "Patrol"}},
                                 json{{"kind", "row"}, {"file", "guard.csv"}, {"row", 9}, {"agent", 1}},
                                 json{{"kind", "condition"}, {"text", "guard.in(Patrol)"}}}) {
    Page page;
    page.start({{"guard.csv", walking_guard}});
    page.ask("send", {{"to", 1}, {"event", "Noise"}});
    EXPECT_EQ(page.ask("breakpoints", {{"list", json::array({breakpoint})}})["errors"], json({""}));
    const json stopped = page.step(100);
    EXPECT_EQ(stopped["tick"], 5) << breakpoint;
    EXPECT_EQ(stopped["stop"]["breakpoint"], 0);
    EXPECT_EQ(page.step(100)["tick"], 105);
  }
}

TEST(StudioPlayer, a_row_that_loses_to_another_region_does_not_stop_the_game) {
  const auto stop_with = [](const std::vector<int>& rows) {
    Page page;
    page.start({{"a.csv", "state,kind,on,to\nP,parallel,,\nP/A,,Go,X\nP/B,,Go,Y\nX,,,\nY,,,\n"}});
    json list = json::array();
    for (const int row : rows) list.push_back({{"kind", "row"}, {"file", "a.csv"}, {"row", row}});
    page.ask("breakpoints", {{"list", list}});
    page.ask("send", {{"to", 1}, {"event", "Go"}});
    return page.ask("status")["stop"]["breakpoint"];
  };
  EXPECT_EQ(stop_with({4}), nullptr);
  EXPECT_EQ(stop_with({4, 3}), 1);
}

TEST(StudioPlayer, what_was_played_is_a_test_that_passes_until_the_design_changes) {
  Page page;
  page.start({{"guard.csv", walking_guard}});
  page.step(3);
  page.ask("send", {{"to", "all"}, {"event", "Noise"}});
  page.step(2);
  page.ask("set", {{"agent", 1}, {"name", "y"}, {"value", "7"}});
  const std::string test = page.ask("recordTest")["text"];
  page.check({{"guard.csv", walking_guard}, {"tests/noise.csv", test}});
  EXPECT_EQ(page.ask("test")["tests"][0]["passed"], true) << test;
  page.check({{"guard.csv", std::string{walking_guard}.replace(walking_guard.find("5 ticks"), 1, "1")},
              {"tests/noise.csv", test}});
  EXPECT_EQ(page.ask("test")["tests"][0]["failures"][0]["file"], "tests/noise.csv");
}

TEST(StudioPlayer, a_recorded_test_notices_a_change_that_does_not_last_to_its_end) {
  const std::string door = "state,on,to\nShut,Push,Open\nOpen,after 5 ticks,Shut\n";
  Page page;
  page.start({{"door.csv", door}});
  page.ask("send", {{"to", 1}, {"event", "Push"}});
  page.step(20);
  const std::string test = page.ask("recordTest")["text"];
  page.check({{"door.csv", door}, {"tests/push.csv", test}});
  EXPECT_EQ(page.ask("test")["tests"][0]["passed"], true) << test;
  page.check({{"door.csv", std::string{door}.replace(door.find('5'), 1, "9")}, {"tests/push.csv", test}});
  EXPECT_EQ(page.ask("test")["tests"][0]["failures"][0]["tick"], 5);
}

TEST(StudioPlayer, the_trace_has_only_recent_ticks_of_the_followed_agent) {
  Page page;
  page.start({{"guard.csv", walking_guard}, {"world.csv", "agent,chart,count\nmob,guard,600\n"}});
  page.ask("follow", {{"agent", 77}});
  page.step(2000);
  const json trace = page.ask("trace")["trace"];
  ASSERT_EQ(trace["agents"].size(), 1);
  EXPECT_EQ(trace["agents"][0]["name"], "mob#77");
  EXPECT_EQ(trace["last"], 2000);
  EXPECT_THAT(trace["first"].get<int>(), testing::AllOf(testing::Ge(800), testing::Le(1400)));
  EXPECT_EQ(page.ask("status", {{"map", true}})["map"]["points"].get<std::string>().size(), 600 * 16 / 3 * 4);
}

TEST(StudioPlayer, a_world_that_runs_away_stops_with_its_error) {
  Page page;
  page.start({{"guard.csv", "state,on,to\nWait,after 3 ticks,A\nA,,B\nB,,A\n"}});
  const json status = page.step(50);
  EXPECT_EQ(status["tick"], 3);
  EXPECT_EQ(status["agent"]["status"], "stopped");
  EXPECT_EQ(status["reports"][0]["file"], "guard.csv");
  EXPECT_EQ(page.ask("rewind", {{"tick", 2}})["agent"]["status"], "running");
}

TEST(StudioPlayer, a_mail_storm_of_the_followed_agent_halts_the_world) {
  Page page;
  page.start({{"guard.csv", "state,on,do\nIdle,Storm,send Storm to all\n"},
              {"world.csv", "agent,chart,count\nmob,guard,2000\n"}});
  EXPECT_EQ(page.ask("send", {{"to", 1}, {"event", "Storm"}})["halted"], true);
}

TEST(StudioPlayer, a_variable_takes_the_name_of_a_groups_member) {
  Page page;
  page.start({{"guard.csv", "variable,type\nfoe,agent\n\nstate,on,to\nA,Go,A\n"},
              {"world.csv", "agent,chart,count\nmob,guard,3\n"}});
  page.ask("set", {{"agent", 1}, {"name", "foe"}, {"value", "mob#3"}});
  page.step(2);
  EXPECT_EQ(page.ask("rewind", {{"tick", 1}})["agent"]["variables"][0]["value"], "mob#3");
  EXPECT_THAT(page.ask("recordTest")["text"].get<std::string>(),
              HasSubstr("mob#1.foe was set to on tick 0 is left out"));
}

// In WebAssembly an exception would end the engine.
TEST(StudioPlayer, any_request_gets_an_answer) {
  const json values =
      json::parse(R"([null, 0, 1, -1, 1e300, 2.5, true, "", "x", "guard", "Noise", "guard.csv", [], [1], {},
      [{"kind": "condition", "text": "x >"}], [{"name": "a.md", "text": 3}], "condition", 4294967296])");
  const std::array methods{"hello",       "split",      "drawing", "test",   "restart", "apply", "status",
                           "pause",       "rewind",     "agents",  "follow", "trace",   "send",  "set",
                           "breakpoints", "recordTest", "files",   "save",   "check",   "step"};
  std::mt19937 random{1};
  for (std::uint32_t seed = 0; seed < test::seeds_to_try(30); ++seed) {
    Page page;
    if (seed % 4 != 0) page.start({{"guard.csv", walking_guard}});
    for (int round = 0; round < 60; ++round) {
      json request;
      for (const char* key : {"name", "text", "chart", "rate", "seed", "map", "tick", "query", "from", "agent", "to",
                              "event", "value", "list", "files"})
        request[key] = values[random() % values.size()];
      request["ticks"] = random() % 5;
      EXPECT_TRUE(page.ask(methods[random() % methods.size()], request).is_object());
    }
    EXPECT_THAT(page.studio.answer(std::string(100'000, '[')), HasSubstr("error"));
  }
}

}  // namespace
}  // namespace stance::studio

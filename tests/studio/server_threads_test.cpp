// A game on this thread, and a page's requests on another.
#include <gmock/gmock.h>
#include <httplib.h>

#include <fstream>
#include <future>
#include <nlohmann/json.hpp>
#include <random>

#include "stance/debug.h"
#include "stance/debug.hpp"
#include "stance/stance.hpp"

namespace stance {
namespace {

using nlohmann::json;

constexpr std::string_view counting_guard =
    "variable,start\nn,0\n\nstate,on,do,to\nCount,tick,\"n += random(1, 1)\",\nCount,Hit,n = "
    "value,Rest\nRest,Go,,Count\n";

struct Sentry {
  int n = 0;
  Machine<Sentry> machine;
};

class Game : public testing::Test {
 protected:
  Game() {
    std::filesystem::create_directories(folder);
    std::ofstream{folder / "index.html"} << "page";
    std::ofstream{folder / "guard.csv"} << counting_guard;
  }
  ~Game() override { std::filesystem::remove_all(folder); }

  // Runs frames until the answer has come.
  json ask(const char* method, json request = json::object()) {
    request["method"] = method;
    auto answer = std::async(std::launch::async, [&] {
      const std::size_t path = address.find('/', std::string_view{"http://"}.size());
      const auto response = httplib::Client{address.substr(0, path)}.Post(address.substr(path) + "api", request.dump(),
                                                                          "application/json");
      return response ? json::parse(response->body) : json{};
    });
    while (answer.wait_for(std::chrono::milliseconds{1}) != std::future_status::ready) frame();
    return answer.get();
  }

  json wait_for_stop() {
    json status = ask("status");
    for (int tries = 0; tries < 5000 && !status.contains("stop"); ++tries) status = ask("status");
    return status;
  }

  void serve(Seconds timeout = 60) {
    server.emplace(DebugServer::start({.sheets = folder, .page = folder, .timeout = timeout}).value());
    address = server->address();
  }

  void serve_world(Seconds timeout = 60) {
    world.load(load(folder).value()).value();
    serve(timeout);
    frame = [this] {
      if (server->poll(world)) world.step();
    };
  }

  json push_with(std::string_view extra_row) {
    ask("check",
        {{"files", json::array({{{"name", "guard.csv"}, {"text", std::string{counting_guard}.append(extra_row)}}})}});
    return ask("apply");
  }

  std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("stance-" + std::to_string(std::random_device{}()));
  World world;
  std::optional<DebugServer> server;
  std::string address;
  std::function<void()> frame;
};

TEST_F(Game, the_page_pauses_steps_and_edits_a_world) {
  serve_world();
  const std::int64_t paused_at = ask("pause", {{"paused", true}})["tick"];
  ask("follow", {{"agent", 1}});
  ask("step", {{"ticks", 3}});
  for (int count = 0; count < 10; ++count) frame();
  EXPECT_EQ(world.tick(), paused_at + 3);
  EXPECT_EQ(ask("trace")["trace"]["last"], world.tick());
  EXPECT_EQ(ask("send", {{"to", 1}, {"event", "Hit"}, {"value", "6 * 7"}})["agent"]["states"], json({"Rest"}));
  EXPECT_EQ(world.get<int>(AgentId{1}, "n"), 42);
  EXPECT_EQ(push_with("Rest,tick,,Nowhere\n")["ok"], false);
  EXPECT_EQ(push_with("Rest,tick,,Away\nAway,Go,,Rest\n")["ok"], true);
  ask("breakpoints", {{"list", json::array({{{"kind", "state"}, {"chart", "guard"}, {"state", "Away"}}})}});
  ask("pause", {{"paused", false}});
  EXPECT_EQ(wait_for_stop()["tick"], paused_at + 4);
}

TEST_F(Game, looking_does_not_change_the_run) {
  serve_world();
  ask("follow", {{"agent", 1}});
  ask("breakpoints", {{"list", json::array({{{"kind", "condition"}, {"text", "count(all, it.n < 0) > 0"}}})}});
  for (const char* method : {"agents", "trace", "status"}) ask(method, {{"map", true}});
  World alone;
  alone.load(load(folder).value()).value();
  while (alone.tick() < world.tick()) alone.step();
  EXPECT_EQ(world.hash(), alone.hash());
}

TEST_F(Game, a_game_goes_on_when_its_page_has_vanished) {
  serve_world(0.05);
  const json paused = ask("pause", {{"paused", true}});
  ASSERT_EQ(paused["paused"], true);
  while (!server->poll(world)) std::this_thread::yield();
  EXPECT_NE(ask("status")["session"], paused["session"]);
}

TEST_F(Game, a_world_may_outlive_the_server_that_traced_it) {
  serve_world();
  ask("follow", {{"agent", 1}});
  server.reset();
  const int before = world.get<int>(AgentId{1}, "n").value();
  for (int count = 0; count < 3; ++count) world.step();
  EXPECT_EQ(world.get<int>(AgentId{1}, "n"), before + 3);
}

TEST_F(Game, machines_may_move_between_polls) {
  const Chart<Sentry> chart = Builder<Sentry>{load(folder).value()}.bind("n", &Sentry::n).build().value();
  std::vector<Sentry> sentries(2);
  for (Sentry& sentry : sentries) sentry.machine.start(sentry, chart);
  serve();
  frame = [&] {
    sentries.reserve(std::min<std::size_t>(sentries.capacity() + 1, 1000));
    const auto list = [&] {
      return std::vector<DebugMachine>{{sentries[0].machine, sentries[0], "ann"},
                                       {sentries[1].machine, sentries[1], "bob"}};
    };
    if (!server->poll(list)) return;
    for (Sentry& sentry : sentries) sentry.machine.tick(sentry);
  };
  const json bob = ask("agents", {{"query", "BO"}})["agents"].at(0)["id"];
  ask("follow", {{"agent", bob}});
  ask("breakpoints", {{"list", json::array({{{"kind", "condition"}, {"text", "n > 1000002"}}})}});
  ask("set", {{"agent", bob}, {"name", "n"}, {"value", "1000000"}});
  const json stopped = wait_for_stop();
  EXPECT_EQ(stopped["stop"]["agent"], bob);
  EXPECT_EQ(sentries[1].n, 1000003);
  const json trace = ask("trace")["trace"];
  EXPECT_EQ(trace["agents"].back()["id"], bob);
  EXPECT_EQ(trace["last"], stopped["tick"]);
  ask("send", {{"to", "all"}, {"event", "Hit"}, {"value", "5"}});
  EXPECT_EQ(sentries[0].n, 5);
  EXPECT_EQ(push_with("Rest,Leave,,Away\nAway,Go,,Rest\n")["ok"], true);
  EXPECT_TRUE(sentries[0].machine.go(sentries[0], "Away"));
}

TEST_F(Game, the_c_api_serves_its_world) {
  const std::string path = folder.string();
  stance_sheets sheets = nullptr;
  stance_world hosted = nullptr;
  const char* given = nullptr;
  stance_debug_options options{sizeof options, 0, path.c_str(), "C", nullptr, "nowhere"};
  ASSERT_EQ(stance_sheets_load(path.c_str(), &sheets), STANCE_OK);
  stance_world_create(nullptr, &hosted);
  stance_world_load(hosted, sheets);
  EXPECT_EQ(stance_debug_start(hosted, &options, &given), STANCE_ERROR_DATA);
  EXPECT_THAT(stance_error_text(), testing::HasSubstr("./dev studio"));
  options.page = path.c_str();
  ASSERT_EQ(stance_debug_start(hosted, &options, &given), STANCE_OK);
  address = given;
  bool may_step = false;
  frame = [&] { EXPECT_EQ(stance_debug_poll(hosted, &may_step), STANCE_OK); };
  ask("pause", {{"paused", true}});
  EXPECT_EQ(push_with("Rest,Leave,,Away\nAway,Go,,Rest\n")["ok"], true);
  EXPECT_FALSE(may_step);
  EXPECT_EQ(stance_agent_go(hosted, 1, "Away"), STANCE_OK);
  EXPECT_EQ(stance_debug_stop(hosted), STANCE_OK);
  frame();
  EXPECT_TRUE(may_step);
  stance_world_destroy(hosted);
  stance_sheets_destroy(sheets);
}

}  // namespace
}  // namespace stance

// Worlds, crowds, tracing and saving.
#include "program.hpp"

namespace release {
namespace {

constexpr std::string_view sheep = R"(variable,start
wool,0
shorn,false

state,on,do,to
Graze,tick,wool += 1,
Graze,Dog,,Flee
Flee,,,
Ping,,,Pong
Pong,,,Ping
)";

struct Shepherd {};

}  // namespace

void use_worlds() {
  const stance::Draft draft = sheet("sheep.csv", sheep).with_inputs(sheet("day.csv", "at,event\n9,Dog")).value();
  const stance::Chart<> chart = stance::Builder<>{draft}.build().value();
  const stance::Chart<Shepherd> idle = stance::Builder<Shepherd>{"shepherd"}.state("Idle").build().value();
  Shepherd shepherd;
  const stance::ParallelFor in_turn = [](std::size_t count, const std::function<void(std::size_t)>& task) {
    for (std::size_t index = 0; index < count; ++index) task(index);
  };
  stance::World world{stance::WorldOptions{.rate = 10,
                                           .seed = 1,
                                           .max_letters = 100,
                                           .max_agents = 100,
                                           .max_agent_bytes = 100'000,
                                           .game = &shepherd,
                                           .parallel_for = in_turn,
                                           .report = [](const stance::Diagnostic&) {},
                                           .payloads = stance::codecs<>}};
  const stance::Tracer tracer{
      stance::TracerOptions{.title = "Flock", .follow = {"dolly"}, .sample = 9, .max_bytes = 9999}};
  world.observe(tracer);
  int changes = 0;
  world.forget(world.observe([&](const stance::Record&) { --changes; }));
  world.on_change([&](const stance::Record&) { ++changes; });
  const stance::Result<> loaded = world.load(draft, {stance::Role{chart}});
  loaded.value();
  const stance::Variable fleece{.name = "wool", .value = stance::Value{5}};
  const stance::AgentId dolly = world.spawn(chart, "dolly", stance::SpawnOptions{.entry = "Graze", .starts = {fleece}});
  const stance::AgentId joe = world.attach(idle, shepherd, "joe");
  world.step();
  EXPECT(world.tick() == 1 && world.rate() == 10 && !world.halted() && world.get<int>(dolly, "wool") == 6);
  EXPECT(world.find("dolly") == dolly && world.name(joe) == "joe" && world.variables(dolly).size() == 2);
  EXPECT(tracer.json().find("Flock") != std::string::npos);

  const stance::Columns columns = world.columns(chart);
  columns.write<stance::Flag>("shorn")[0] = true;
  EXPECT(world.get<bool>(columns.ids()[0], "shorn") == true && world.set(columns.ids()[0], "wool", 0));
  EXPECT(world.columns("sheep").read<std::int32_t>("wool")[0] == 0);
  EXPECT(columns.states()[0] == columns.state_number("Graze") && columns.state_path(1) == "Graze");

  EXPECT(world.join(dolly, "prize") && world.agents("prize").size() == 1 && world.agents().size() == 3);
  world.send("prize", "Dog");
  world.send(joe, "Tea", {.after = 1});
  world.cancel("Tea");
  world.deliver();
  const stance::MailCounts mail = world.mail();
  EXPECT(mail.pending == 0 && mail.delivered == 1 && mail.undeliverable == 0 && changes > 0);
  EXPECT(world.in(dolly, "Flee") && world.current(dolly) == "Flee" && world.states(dolly).size() == 1);
  EXPECT(world.input(stance::Input{.agent = "dolly", .event = "Dog", .value = "1", .action = "wool = 2"}));
  EXPECT(world.go(dolly, "Ping") && world.status(dolly) == stance::Status::stopped);
  EXPECT(world.leave(dolly, "prize") && world.remove(joe));

  const stance::Role role{idle, [&](stance::AgentId) -> Shepherd& { return shepherd; }};
  EXPECT(stance::World{}.load(sheet("shepherd.csv", "state,to\nIdle,"), {role}));
  stance::Machine<Shepherd> machine;
  const stance::Tracer alone;
  machine.observe(alone, "joe");
  machine.start(shepherd, idle);
  EXPECT(alone.json().find("joe") != std::string::npos);
}

void use_saves() {
  const stance::Draft draft = sheet("sheep.csv", sheep);
  stance::World world;
  world.load(draft).value();
  stance::Snapshot snapshot;
  world.snapshot(snapshot);
  const std::uint64_t hash = world.hash();
  world.start_recording(stance::RecordingOptions{.agents = true});
  world.step();
  const stance::Save recording = world.stop_recording().value();
  const stance::Save save = stance::Save::from_bytes(world.save()->bytes(), "slot").value();
  world.restore(snapshot);
  EXPECT(snapshot && snapshot.tick() == 0 && snapshot.size() > 0 && world.hash() == hash);
  EXPECT(save.tick() == 1 && save.rate() == 60 && world.restore(save) && stance::World{}.restore(save, draft));
  EXPECT(world.seed() == 0);

  stance::Replay replay = stance::Replay::start(world, recording).value();
  EXPECT(replay.step() && !replay.step() && !replay.divergence());
  int forgotten = 0;
  const stance::AgentId agent = world.find("sheep");
  const stance::Rollback game{.tick = [&] { world.set(agent, "wool", ++forgotten), world.step(); },
                              .snapshot = [] {},
                              .restore = [] {},
                              .hash = [] { return 0U; },
                              .roles = {}};
  const stance::Divergence found = stance::sync_test(world, game).value_or(stance::Divergence{});
  EXPECT(found.tick == 2 && found.agent == agent && found.variable == "wool" && !found.message.empty());

  const stance::Changes changes = world.reload(sheet("sheep.csv", "state,to\nFlee,")).value();
  EXPECT(changes.moved_agents == 1 && !changes.lines.empty());
  EXPECT(world.reload(stance::Builder<>{draft}.build().value()));
}

}  // namespace release

// Values, states, builders and machines.
#include <chrono>
#include <vector>

#include "program.hpp"

namespace release {

struct Aim {
  int shots = 0;
};

}  // namespace release

template <>
struct stance::Codec<release::Aim> {
  static constexpr std::string_view name = "Aim";
  static void fields(stance::Fields& field, release::Aim& aim) { field("shots", aim.shots); }
};

namespace release {
namespace {

struct Archer {
  int arrows = 0;
  std::string log;
};

struct Range {
  int hits = 0;
};

struct Shoot : stance::State<Archer, Aim> {
  static_assert(std::is_same_v<Owner, Archer> && std::is_same_v<Locals, Aim>);

  void enter(Context& c) const override {
    EXPECT(c.message()->has("Foe") && c.previous() == "Rest" && c.current() == "Shoot" && c.in("Shoot"));
    EXPECT(c.self() == stance::AgentId{4} && c.chance(1) && c.random(2, 2) == 2 && c.random(0.0, 1.0) < 1);
    EXPECT(c.set("mood", "grim") && c.get<int>("QUIVER") == 9);
    enum class Mood { calm, grim };
    EXPECT(c.get<Mood>("mood") == Mood::grim && c.set("mood", Mood::grim));
    c.say("Loose!");
    c.send("Late", "Foe", {.after = 9});
    c.send(c.self(), "Late", {.after = 9});
    c.cancel("Late");
  }
  void update(Context& c, float dt) const override {
    EXPECT(c.dt() == dt && c.elapsed() > 0);
    c.game<Range>().hits = ++c.locals().shots;
    if (--c.owner().arrows == 0) c.raise("Empty", Aim{7});
  }
  bool on_message(Context& c, const stance::Message& message) const override {
    if (!message.has("Empty")) return false;
    EXPECT(message.get<Aim>()->shots == 7);
    c.back();
    return true;
  }
  void exit(Context& c) const override { c.owner().log += "done "; }
};

struct Breathe : stance::State<Archer> {};

stance::Chart<Archer> archer_chart(const stance::Draft& draft) {
  using Builder = stance::Builder<Archer>;
  using Context = stance::Context<Archer>;
  const Builder::Hooks hide{.enter = [](Archer& archer) { archer.log += "hid "; },
                            .update = [](Context& c, float) { c.resume("Rest", stance::History::shallow); },
                            .exit = [](Archer& archer) { archer.log += "out "; },
                            .on_message = [](Context& c, const stance::Message&) { return c.go("Rest"); }};
  return Builder{draft, "archer"}
      .global<Breathe>()
      .state<Shoot>("Shoot")
      .state("Hide", hide)
      .initial("Rest")
      .parallel("Both")
      .state("Both/Arm")
      .final("Gone")
      .variable(Builder::Variable{.name = "mood", .type = "calm, grim", .start = "calm"})
      .constant("QUIVER", 9)
      .event<int>("Foe")
      .event("Low")
      .event("Late")
      .condition("duck", {"Foe", "Low"})
      .agent("chief")
      .group("band")
      .bind("arrows", &Archer::arrows)
      .call("shout", [](Archer& archer, std::string_view words) { archer.log += words; })
      .rule(Builder::Rule{.state = "Rest", .condition = "duck", .to = "Hide"})
      .rule({.state = "Rest", .on = "Foe", .when = "arrows > 0", .action = "shout(\"ho \")", .to = "Shoot"})
      .build()
      .value();
}

}  // namespace

void use_values() {
  constexpr stance::Event fire{"Hit.fire"};
  EXPECT(fire.is("hit") && stance::Name{3} == "3" && fire.name() == "Hit.fire");
  stance::EventSet events{fire};
  events.add(2);
  EXPECT(events.size() == 2 && !events.empty() && events.end() - events.begin() == 2);
  static_assert(stance::EventSet::capacity >= 16 && stance::Payload::capacity >= 64);
  const stance::Payload payload{2.5};
  const stance::Message message{events, stance::AgentId{.number = 2}, payload};
  EXPECT(message.events().size() == 2 && message.sender().number == 2 && message.payload().get<float>() == 2.5F);
  EXPECT(stance::Seconds{std::chrono::milliseconds{500}}.count == 0.5);
  EXPECT(stance::Recipient{"all"}.name == "all" && stance::Recipient{message.sender()}.id);
  Range range;
  EXPECT(stance::GamePointer{&range}.get<Range>() == &range && !stance::GamePointer{});

  const stance::Result<stance::Chart<>> broken = stance::Builder<>{sheet("a.csv", "state,to\nA,Bb")}.build();
  const stance::Diagnostic& fault = broken.diagnostics().at(0);
  EXPECT(!broken && fault.severity == stance::Severity::error && fault.severity != stance::Severity::warning);
  EXPECT(fault.file == "a.csv" && fault.cell == "B2" && fault.text.substr(fault.offset, fault.length) == "Bb");
  EXPECT(stance::to_string(fault) == to_string(broken.diagnostics()) && !fault.message.empty());
  const auto sound = stance::Builder<>{"lamp"}.state("Off").build();
  EXPECT(sound->name() == "lamp" && (*sound).name() == "lamp");
  EXPECT(stance::check(*sound).diagnostics().empty());
  EXPECT(stance::check(sheet("b.csv", "state,to\nA,\nB,"), {*sound}).diagnostics().size() == 2);

  const stance::AssertHandler handler = [](const char*) {};
  EXPECT(stance::set_assert_handler(stance::set_assert_handler(handler)) == handler);
}

void use_machines() {
  using stance::Record;
  const stance::Draft draft = sheet("archer.csv", "state,to\nRest,");
  const stance::Chart<Archer> chart = archer_chart(draft);
  Archer archer{.arrows = 2, .log = {}};
  Range range;
  int posted = 0;
  int reported = 0;
  const stance::Reporter report = [&](const stance::Diagnostic&) { ++reported; };
  const stance::Codecs payloads = stance::codecs<Aim>;
  const stance::MachineOptions options{
      .rate = 10,
      .seed = 1,
      .stream = 2,
      .id = {4},
      .max_letters = 9,
      .game = &range,
      .post = [&](const stance::Recipient&, const stance::Message&, stance::Seconds) { ++posted; },
      .report = report,
      .payloads = payloads};
  stance::Machine<Archer> machine;
  std::string heard;
  const stance::Observer listen = [&](const Record& record) {
    EXPECT(record.agent == options.id && record.tick >= 0);
    if (record.type == Record::Type::enter) heard += "+" + std::string{record.state};
    if (record.type == Record::Type::exit) heard += "-";
    if (record.type == Record::Type::say) heard += record.text;
    if (record.type == Record::Type::call) heard += std::string{record.name} + std::to_string(record.args.size());
    if (record.type == Record::Type::receive) heard += record.message->events()[0].name();
  };
  const stance::ObserverId listener = machine.observe(listen);
  machine.on_change([&](const Record& record) {
    if (record.type == Record::Type::change && record.previous == "Shoot") archer.log += "changed ";
  });
  EXPECT(machine.status() == stance::Status::absent);
  machine.start(archer, chart, options);
  EXPECT(machine.send(archer, "Foe"));
  machine.forget(listener);
  EXPECT(heard == "+RestFoe-shout1+ShootLoose!" && posted == 1);
  machine.tick(archer);

  stance::Machine<Archer> later;
  EXPECT(later.restore(archer, machine.save().value(), chart, options) && later.hash(archer) == machine.hash(archer));
  machine.update(archer, 0.5);
  EXPECT(machine.current() == "Rest" && machine.in("Rest") && machine.states().size() == 1 && range.hits == 2);
  EXPECT(archer.log == "ho done changed " && machine.get<std::string_view>(archer, "mood") == "grim");

  machine.send(archer, "Foe", stance::SendOptions{.after = 1, .with = 3, .from = {2}});
  machine.cancel("Foe");
  EXPECT(machine.send(archer, {"Foe", "Low"}) && machine.in("Hide") && machine.previous() == "Rest");
  EXPECT(machine.back(archer) && machine.resume(archer, "Hide", stance::History::deep));
  EXPECT(machine.set(archer, "arrows", 5) && archer.arrows == 5 && !machine.go(archer, "Nowhere") && reported == 1);
  EXPECT(machine.reload(archer, draft) && machine.reload(archer, chart) && machine.status() == stance::Status::running);
  EXPECT(machine.go(archer, "Gone") && machine.status() == stance::Status::finished);
}

}  // namespace release

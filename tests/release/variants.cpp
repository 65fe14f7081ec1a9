// Names that came after release 0.1: variants, handles, exits, and recordings of a machine.
#include "program.hpp"

namespace release {
namespace {

struct Entity {
  int number;
};

}  // namespace

void use_variants() {
  const stance::Draft draft = sheet("orc.csv", "state,to\nIdle\n\nagent,chart\nugg,orc");
  const stance::Chart<Entity> chief = stance::Builder<Entity>{draft}.named("chief").build().value();
  EXPECT(stance::check_codecs(chief));

  stance::World world;
  world.load(draft).value();
  world.add_chart(chief);
  const stance::AgentId id = world.attach(chief, Entity{4});
  EXPECT(world.owner<Entity>(id)->number == 4);
  const stance::ReloadOptions options{.exits = stance::Exits::skip, .spawn_new_rows = true, .roles = {}};
  world.reload(sheet("orc.csv", "state,to\nIdle\n\nagent,chart\nugg,orc\ngrog,orc"), options).value();
  EXPECT(world.find("grog"));
  EXPECT(world.remove(id, stance::Exits::run));

  Entity entity{};
  stance::Machine<Entity> machine;
  machine.start(entity, chief);
  EXPECT(!stance::sync_test(machine, entity, {.tick = [&] { machine.tick(entity); }}));
  machine.start_recording(entity);
  machine.tick(entity);
  machine.stop(entity);
  EXPECT(stance::Replay::start(machine, entity, machine.stop_recording(entity).value(), chief).value().step());
}

}  // namespace release

// Names that came after release 0.1: shared variables, newcomers and the fields of events.
#include "program.hpp"

namespace release {

struct Strike {
  int amount = 0;
};

}  // namespace release

template <>
struct stance::Codec<release::Strike> {
  static constexpr std::string_view name = "Strike";
  static void fields(stance::Fields& field, release::Strike& strike) { field("amount", strike.amount); }
};

namespace release {

void use_others() {
  const stance::Draft draft =
      sheet("orc.csv",
            "state,on,do\nIdle,Hit,gold += value.amount; remove self\n\nvariable,type\ngold,shared int\n\n"
            "event,type\nHit,amount: int\n\nagent,chart,count\norcs,orc,0");
  stance::World world;
  int heard = 0;
  world.on_spawn(
      [&](const stance::Record& record) { heard += record.type == stance::Record::Type::spawn && !record.by ? 1 : 0; });
  world.on_remove([&](const stance::Record& record) { heard += record.type == stance::Record::Type::remove ? 1 : 0; });
  world.load(draft, {stance::Builder<>{draft}.event<Strike>("Hit").build().value()}).value();
  EXPECT(world.set("gold", 1));
  world.send(world.spawn("orcs"), "Hit", {.with = Strike{2}});
  world.step();
  EXPECT(world.get<int>("gold") == 3);
  EXPECT(world.variables().size() == 1);
  EXPECT(heard == 2);
}

}  // namespace release

// Names that came after release 0.1: asking whether a chart is compiled, counting every agent in a trace, and
// a quick checksum.
#include <stance/tracer.hpp>

#include "program.hpp"

namespace release {

void use_compiling() {
  struct Owner {
  } owner;
  const stance::Draft draft = sheet("lamp.csv", "state,on,to\nOff,tick,On\nOn,tick,Off");
  stance::Machine<Owner> machine;
  machine.start(owner, stance::Builder<Owner>{draft}.build().value());
  EXPECT(!machine.is_compiled());

  stance::TracerOptions options{.follow = {"lamp"}};
  options.counts_all = true;
  stance::World world;
  world.observe(stance::Tracer{options});
  EXPECT(world.load(draft) && !world.is_compiled("lamp"));
  const std::uint64_t before = world.checksum();
  world.step();
  EXPECT(world.checksum() != before);
}

}  // namespace release

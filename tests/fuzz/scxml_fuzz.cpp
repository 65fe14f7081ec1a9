// Reads any bytes as SCXML, and checks, runs and saves what is accepted.
#include <cstdlib>

#include "import/files/scxml/scxml.hpp"
#include "import/tables/world_reader.hpp"
#include "stance/check.hpp"
#include "stance/world.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace stance;
  const detail::Place file = detail::place_of_file("a.scxml");
  detail::WorldReader reader{file};
  auto chart = detail::read_scxml({reinterpret_cast<const char*>(data), size}, file, "a", reader.context().diagnostics);
  if (!chart) return 0;
  reader.add_chart(std::move(*chart));
  World world{{.max_letters = 200, .report = [](const Diagnostic&) {}}};
  const Draft draft = std::move(reader).finish().value();
  if (!world.load(draft)) return 0;
  static_cast<void>(check(draft));
  for (const char* event : {"a", "b", "a.c", "b", "a"}) {
    world.send("all", event, {.with = 2});
    world.step();
  }
  const std::uint64_t hash = world.hash();
  if (!world.restore(world.save().value()) || world.hash() != hash) std::abort();
  return 0;
}

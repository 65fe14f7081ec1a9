// Reads any bytes as SCXML, and runs what is accepted.
#include "import/files/scxml/scxml.hpp"
#include "import/tables/world_reader.hpp"
#include "stance/world.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace stance;
  const detail::Place file = detail::place_of_file("a.scxml");
  detail::WorldReader reader{file};
  auto chart = detail::read_scxml({reinterpret_cast<const char*>(data), size}, file, "a", reader.context().diagnostics);
  if (!chart) return 0;
  reader.add_chart(std::move(*chart));
  World world{{.max_letters = 200, .report = [](const Diagnostic&) {}}};
  if (!world.load(std::move(reader).finish().value())) return 0;
  for (const char* event : {"a", "b", "a.c", "b", "a"}) {
    world.send("all", event);
    world.step();
  }
  return 0;
}

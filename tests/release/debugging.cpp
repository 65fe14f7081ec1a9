// Names that came after release 0.1: the studio's server.
#include <fstream>
#include <random>
#include <stance/debug.hpp>

#include "program.hpp"

namespace release {

void use_debugging() {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("stance-release-" + std::to_string(std::random_device{}()));
  std::filesystem::create_directories(folder);
  std::ofstream{folder / "index.html"} << "page";
  stance::World world;
  const stance::DebugOptions options{.sheets = folder,
                                     .load = {},
                                     .title = "Lamp",
                                     .host = "127.0.0.1",
                                     .port = 0,
                                     .page = folder,
                                     .timeout = 5,
                                     .reload = [&](const stance::Draft& sheets) { return world.reload(sheets); }};
  stance::DebugServer server = stance::DebugServer::start(options).value();
  EXPECT(server.address().starts_with("http://127.0.0.1:"));
  int owner = 0;
  stance::Machine<int> machine;
  EXPECT(server.poll(world) && server.poll([&] { return std::vector{stance::DebugMachine{machine, owner, "lamp"}}; }));
  std::filesystem::remove_all(folder);
}

}  // namespace release

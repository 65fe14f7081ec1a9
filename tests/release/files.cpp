#include <fstream>
#include <random>
#include <stance/files.hpp>

#include "program.hpp"

namespace release {

void use_files() {
  namespace fs = std::filesystem;
  const fs::path folder = fs::temp_directory_path() / ("stance-" + std::to_string(std::random_device{}()));
  fs::create_directory(folder);
  std::ofstream{folder / "door.csv"} << "state,to\nOpen,\n";
  stance::Watcher watcher{folder};
  stance::World world;
  EXPECT(world.load(stance::load(folder, stance::LoadOptions{.encoding = "gbk"}).value()));
  EXPECT(stance::write_save(folder / "a.save", world.save().value()) && stance::read_save(folder / "a.save"));

  std::ofstream{folder / "door.csv"} << "state,to\nLocked fast,\n";
  const stance::Watcher::Clock::time_point now = stance::Watcher::Clock::now();
  EXPECT(!watcher.poll(now) && watcher.poll(now + std::chrono::seconds{3}));
  EXPECT(stance::load_tests(folder).size() == 1);
  fs::remove_all(folder);
}

}  // namespace release

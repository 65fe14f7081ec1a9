// The benchmarks of agents that see each other, for Stance. Each runs the sheets of a folder in workloads/.
#include <bit>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "crowds.hpp"

namespace bench {

namespace {

// The checksum covers one variable of the group `crowd`, whose size replaces the million in world.csv.
class Folder : public Implementation {
 public:
  Folder(const std::string& name, std::string checked, int agents) : checked_(std::move(checked)) {
    std::vector<std::pair<std::string, std::string>> files;
    for (const auto& entry : std::filesystem::directory_iterator{BENCH_WORKLOADS "/" + name}) {
      std::ostringstream text;
      text << std::ifstream{entry.path()}.rdbuf();
      files.emplace_back(entry.path().filename().string(), text.str());
    }
    std::vector<stance::Sheet> sheets;
    for (auto& [file, text] : files) {
      const std::string million = "1000000";
      if (file == "world.csv") text.replace(text.find(million), million.size(), std::to_string(agents));
      sheets.push_back({file, text});
    }
    world_.load(stance::read_sheets(sheets).value()).value();
  }

  void tick() override { world_.step(); }

  std::uint64_t checksum() override {
    std::uint64_t sum = 0;
    for (const stance::AgentId id : world_.agents("crowd")) {
      const std::optional<float> real = world_.get<float>(id, checked_);
      sum += hash_combine(id.number, real ? std::bit_cast<std::uint32_t>(*real)
                                          : static_cast<std::uint32_t>(world_.get<int>(id, checked_).value()));
    }
    return sum;
  }

 private:
  std::string checked_;
  stance::World world_;
};

bool register_folder(const std::string& name, const std::string& checked) {
  registry().push_back({name, "Stance", [=](int agents) { return std::make_unique<Folder>(name, checked, agents); }});
  return true;
}

const bool registered_folders = register_folder("followers", "x") && register_folder("census", "total") &&
                                register_folder("towers", "aim") && register_folder("neighbours", "met") &&
                                register_folder("alarms", "met") && register_folder("bullets", "x");

}  // namespace

}  // namespace bench

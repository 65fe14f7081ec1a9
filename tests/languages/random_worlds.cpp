// Writes random worlds as folders of CSV sheets: stance_random_worlds FOLDER COUNT
#include <filesystem>
#include <fstream>
#include <string>

#include "support/random_world.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  for (std::uint32_t seed = 0; seed < std::stoul(argv[2]); ++seed) {
    const std::filesystem::path folder = std::filesystem::path{argv[1]} / std::to_string(seed);
    std::filesystem::create_directories(folder);
    // Half of the crowds are large enough to tick in batches.
    const stance::test::Style style{.plain = seed % 3 == 0,
                                    .social = seed % 4 < 2,
                                    .shares = seed % 8 == 0,
                                    .reuses = seed % 3 == 1,
                                    .defers = seed % 5 == 2,
                                    .timed = seed % 5 > 2};
    for (const stance::test::BarSheet& sheet :
         stance::test::random_world(seed, seed % 2 == 0 ? 3 : 130, style).sheets) {
      if (!(std::ofstream{folder / sheet.file} << csv_of(sheet))) return 1;
    }
  }
}

// Prints the hashes of every scene, and fails unless they are those of hashes.txt. `--write` replaces that file.
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string_view>

#include "scenes.hpp"

namespace {

constexpr const char* path = PLATFORMS_DIR "/hashes.txt";

void print(std::ostream& out, const platforms::Hashes& hashes) {
  for (const auto& [name, hash] : hashes) {
    out << std::hex << std::setfill('0') << std::setw(16) << hash << ' ' << name << '\n';
  }
}

platforms::Hashes committed() {
  platforms::Hashes hashes;
  std::ifstream file{path};
  std::uint64_t hash = 0;
  for (std::string name; file >> std::hex >> hash >> name;) hashes[name] = hash;
  return hashes;
}

}  // namespace

int main(int count, char** arguments) {
  const bool writes = count == 2 && std::string_view{arguments[1]} == "--write";
  if (count > 1 && !writes) {
    std::cerr << "usage: stance_hashes [--write]\n";
    return 2;
  }

  platforms::Hashes hashes;
  platforms::run_charts(hashes);
  platforms::run_kit(hashes);
  print(std::cout, hashes);
  if (writes) {
    std::ofstream file{path, std::ios::binary};
    print(file, hashes);
    return file.flush() ? 0 : 2;
  }

  const platforms::Hashes expected = committed();
  for (const auto& [name, hash] : hashes) {
    if (!expected.contains(name) || expected.at(name) != hash) std::cerr << "differs: " << name << '\n';
  }
  for (const auto& [name, hash] : expected) {
    if (!hashes.contains(name)) std::cerr << "not run: " << name << '\n';
  }
  return hashes == expected ? 0 : 1;
}

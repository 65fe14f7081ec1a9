// A test with a folder of its own.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string_view>

namespace stance::reading {

namespace fs = std::filesystem;

class InFolder : public testing::Test {
 protected:
  InFolder() { fs::create_directory(folder); }
  ~InFolder() override { fs::remove_all(folder); }

  fs::path write(const char* name, std::string_view text) const {
    std::ofstream{folder / name, std::ios::binary} << text;
    return folder / name;
  }

  fs::path folder = fs::temp_directory_path() / ("stance-files-" + std::to_string(std::random_device{}()));
};

}  // namespace stance::reading

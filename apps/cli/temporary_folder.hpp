// A folder for files that are written before they go to their place.
#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "os/os.hpp"

namespace stance::cli {

class TemporaryFolder {
 public:
  TemporaryFolder() : path(os::make_temporary_folder()) {}
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path;
};

inline std::string read_bytes(const std::filesystem::path& path) {
  std::ifstream file{path, std::ios::binary};
  if (!file) throw std::system_error{errno, std::generic_category(), "cannot read '" + path.string() + "'"};
  return {std::istreambuf_iterator<char>{file}, {}};
}

}  // namespace stance::cli

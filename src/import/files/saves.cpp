// Reads saves from disk, and writes them to it.
#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <string>
#include <utility>

#include "import/files/kinds.hpp"
#include "import/files/replace.hpp"
#include "stance/files.hpp"

namespace stance {
namespace {

// This is enough for the largest world that the default WorldOptions allow.
constexpr std::uintmax_t most_save_bytes = std::uintmax_t{4} << 30;
constexpr const char* save_limit = "a save file holds at most 4 GiB";

}  // namespace

Result<Save> read_save(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  const auto refuse = [&](std::string why) { return Result<Save>{detail::file_error(path, std::move(why))}; };
  const auto unreadable = [&](std::error_code why) { return refuse("cannot read this file: " + why.message()); };

  // The file's type is checked before it is opened, because a pipe would block and a device might never end.
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (status.type() == fs::file_type::not_found) return refuse("no such file");
  if (failure) return unreadable(failure);
  if (fs::is_directory(status)) return refuse("this is a folder, not a save");
  if (!fs::is_regular_file(status)) return refuse("this is not an ordinary file");

  // The size is taken from the open file, because another save may replace the file at any moment.
  std::ifstream stream{path, std::ios::binary | std::ios::ate};
  if (!stream) return unreadable({errno, std::generic_category()});
  const auto size = static_cast<std::uintmax_t>(static_cast<std::streamoff>(stream.tellg()));
  std::string bytes;
  if (size > std::min<std::uintmax_t>(most_save_bytes, bytes.max_size())) {
    return refuse(std::string{"this file is too large; "} + save_limit);
  }
  bytes.resize(static_cast<std::size_t>(size));
  if (!stream.seekg(0).read(bytes.data(), static_cast<std::streamsize>(size))) {
    return refuse("this file changed or failed while it was being read; try again");
  }
  return Save::from_bytes(std::move(bytes), detail::text_of(path));
}

Result<> write_save(const std::filesystem::path& path, const Save& save) {
  if (save.bytes().size() > most_save_bytes) {
    return Result<>{detail::file_error(path, std::string{"this save is too large; "} + save_limit)};
  }
  const std::error_code failure = detail::replace_file(path, save.bytes());
  return failure ? Result<>{detail::file_error(path, "cannot write this file: " + failure.message())} : Result<>{};
}

}  // namespace stance

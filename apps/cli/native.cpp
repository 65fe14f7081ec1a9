#include "native.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>

#include "base/name_table.hpp"
#include "os/os.hpp"
#include "output_file.hpp"
#include "world/generate.hpp"

namespace stance::cli {
namespace {

namespace fs = std::filesystem;

// The headers that generated code includes, joined into one, so that Stance need not be installed.
constexpr auto header_bytes = std::to_array<unsigned char>({
#include "compiled_header.inc"
});

using Words = std::vector<std::string>;

// CXX may hold a launcher or flags too.
std::vector<Words> possible_compilers() {
  const char* const chosen = std::getenv("CXX");
  std::istringstream text{chosen == nullptr ? "" : chosen};
  const Words words{std::istream_iterator<std::string>{text}, {}};
  return words.empty() ? std::vector<Words>{{"c++"}, {"g++"}, {"clang++"}} : std::vector<Words>{words};
}

std::string read_whole(const fs::path& path) {
  return (std::ostringstream{} << std::ifstream{path, std::ios::binary}.rdbuf()).str();
}

/// A folder of temporary files, which is removed with this object.
class BuildFolder {
 public:
  BuildFolder() = default;
  BuildFolder(const BuildFolder&) = delete;
  BuildFolder& operator=(const BuildFolder&) = delete;
  ~BuildFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  /// Returns the path of a shared library in this folder.
  fs::path compile(const std::string& source, std::string_view header) const {
    fs::create_directories(path_ / "stance/detail");
    write_output(path_ / "stance/detail/compiled.hpp", header);
    write_output(path_ / "world.cpp", source);
    const std::vector<Words> compilers = possible_compilers();
    for (Words command : compilers) {
      const std::string compiler = command[0];
      command.insert(command.end(),
                     {"-std=c++20", "-O2", "-fno-fast-math", "-ffp-contract=off", "-fno-math-errno",
                      "-fno-trapping-math", "-fPIC", "-shared", "-DSTANCE_COMPILED_MODULE", "-I" + path_.string(),
                      (path_ / "world.cpp").string(), "-o", (path_ / "world.so").string()});
      const std::optional<int> status = os::run_program(command, path_ / "log");
      if (status == 0) return path_ / "world.so";
      if (status)
        throw std::runtime_error{
            fmt::format("--native: the compiler '{}' failed; it must know C++20. It said:\n{:.2000}", compiler,
                        read_whole(path_ / "log"))};
    }
    throw std::runtime_error{fmt::format(
        "--native needs a C++ compiler, but '{}' was not found; install g++ or clang++, or set CXX", compilers[0][0])};
  }

 private:
  fs::path path_ = os::make_temporary_folder();
};

// Deletes all but the newest libraries, so that the folder does not grow with every edit.
void prune_cache(const fs::path& folder) {
  constexpr std::size_t most = 200;
  std::error_code ignored;  // Another run may be doing the same.
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& file : fs::directory_iterator{folder, ignored}) {
    if (file.path().extension() == ".so") files.emplace_back(file.last_write_time(ignored), file.path());
  }
  std::ranges::sort(files, std::greater{});
  for (std::size_t index = most; index < files.size(); ++index) fs::remove(files[index].second, ignored);
}

std::string checksum_of(std::string_view bytes) { return fmt::format("{:016x}", detail::hash_exactly(bytes)); }

// A library in the cache ends with its own checksum, since loading a damaged one would crash the program.
bool is_whole(const fs::path& library) {
  const std::string bytes = read_whole(library);
  return bytes.size() > 16 && bytes.ends_with(checksum_of(std::string_view{bytes}.substr(0, bytes.size() - 16)));
}

void add_library(const fs::path& library) {
  const auto world_of = reinterpret_cast<void* (*)()>(os::load_function(library, "stance_compiled_world"));
  detail::add_generated_world(world_of());
}

}  // namespace

void load_native_code(const Draft& draft) {
  const Result<std::string> source = detail::generate_world(draft, false);
  if (!source) return;
  const std::string header{header_bytes.begin(), header_bytes.end()};
  const fs::path cache = os::cache_folder();
  const fs::path cached =
      cache / "stance" / (checksum_of(fmt::format("{}{}{}", header, source.value(), possible_compilers()[0])) + ".so");
  if (!cache.empty() && is_whole(cached)) return add_library(cached);

  const BuildFolder folder;
  const fs::path library = folder.compile(source.value(), header);
  const std::string bytes = read_whole(library);
  std::error_code error;
  if (!cache.empty()) fs::create_directories(cached.parent_path(), error);
  // Without a cache, the run still works.
  if (cache.empty() || error || detail::replace_file(cached, bytes + checksum_of(bytes))) return add_library(library);
  add_library(cached);
  prune_cache(cached.parent_path());
}

}  // namespace stance::cli

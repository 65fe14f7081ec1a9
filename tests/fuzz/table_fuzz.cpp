// Finds the tables in any text, and runs the world if they make one. Form feeds part the sheets; one that starts with
// a pipe is Markdown.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "accepted.hpp"
#include "import/files/markdown.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/world_reader.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace stance::detail;
  std::string_view rest{reinterpret_cast<const char*>(data), size};
  WorldReader reader{place_of_file("world"), size % 2 == 0};
  for (const char* file : {"hero", "world", "mob"}) {
    const std::string_view text = rest.substr(0, rest.find('\f'));
    reader.add_text(place_of_file(file), text, text.starts_with('|') ? read_markdown : read_csv);
    rest.remove_prefix(std::min(text.size() + 1, rest.size()));
  }
  if (reader.context().diagnostics.failed()) {
    stance::fuzz::accepted(stance::Result<stance::Draft>{std::move(reader).diagnose()});
  } else {
    stance::fuzz::run_briefly(std::move(reader).finish());
  }
  return 0;
}

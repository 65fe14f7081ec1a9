// Decodes any bytes and cuts them into cells, which must be UTF-8, not blank, and in reading order.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "import/files/encoding.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/unicode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace stance::detail;
  const std::string_view bytes{reinterpret_cast<const char*>(data), size};
  ImportContext context;
  Grid grid{nullptr, context};
  read_csv(decode(bytes, size % 8 == 0 ? "shift-jis" : "").text, grid);
  std::pair<std::uint32_t, std::uint32_t> last{};
  for (const GridRow& row : grid.rows()) {
    for (const GridCell& cell : row.cells) {
      const std::pair place{row.number, cell.column};
      if (place <= last || cell.text.empty() || !is_utf8(cell.text)) std::abort();
      last = place;
    }
  }
  return 0;
}

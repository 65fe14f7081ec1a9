// Reads any bytes as a workbook. Mutations seldom get past a zip's checksums, so the same bytes are also cut at form
// feeds into XML parts, which take their places in a sound archive.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

#include "import/files/workbooks.hpp"
#include "import/files/xlsx/workbook.hpp"

namespace {

std::string workbook_from_parts(std::string_view text) {
  stance::reading::Parts parts = stance::reading::workbook_of({{"hero", ""}, {"world", ""}});
  for (const char* name : {"xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml",
                           "xl/_rels/workbook.xml.rels", "xl/worksheets/sheet2.xml", "_rels/.rels"}) {
    const std::size_t end = text.find('\f');
    if (end != 0) parts[name] = text.substr(0, end);
    if (end == std::string_view::npos) break;
    text.remove_prefix(end + 1);
  }
  return stance::reading::zipped(parts);
}

void read_workbook(std::string bytes) {
  const stance::detail::Place file = stance::detail::place_of_file("game.xlsx");
  stance::detail::WorldReader reader{file};
  for (const auto& sheet : stance::detail::xlsx::open_workbook(file, std::move(bytes), reader)) {
    if (!reader.context().stopped()) sheet.read();
  }
  const auto draft = std::move(reader).finish();
  const bool silent = stance::to_string(draft.diagnostics()).empty();
  if (!draft && silent) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes{reinterpret_cast<const char*>(data), size};
  read_workbook(std::string{bytes});
  read_workbook(workbook_from_parts(bytes));
  return 0;
}

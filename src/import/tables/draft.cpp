#include "stance/draft.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/diagnostics.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/world_reader.hpp"

namespace stance {

Draft detail::draft_of(WorldDraft tables) {
  Draft draft;
  draft.tables_ = std::make_shared<const WorldDraft>(std::move(tables));
  return draft;
}

const std::shared_ptr<const detail::WorldDraft>& detail::shared_tables_of(const Draft& draft) { return draft.tables_; }

Result<Draft> Draft::with_inputs(const Draft& script) const {
  if (!detail::tables_of(script).has_inputs_table) {
    detail::Diagnostics diagnostics;
    diagnostics.error(detail::tables_of(script).origin,
                      "no inputs table here; it needs a header such as 'at, agent, event'");
    return Result<Draft>{diagnostics.sorted()};
  }
  detail::WorldDraft world = *tables_;
  world.inputs = detail::tables_of(script).inputs;
  world.has_inputs_table = true;
  return Result<Draft>{detail::draft_of(std::move(world))};
}

Result<Draft> read_sheets(const std::vector<Sheet>& sheets) {
  std::vector<Sheet> ordered = sheets;
  std::stable_sort(ordered.begin(), ordered.end(),
                   [](const Sheet& a, const Sheet& b) { return detail::read_before(a.file, b.file); });
  detail::WorldReader reader{detail::place_of_file(std::string{sheets.size() == 1 ? sheets.front().file : ""})};
  for (const Sheet& sheet : ordered) {
    const detail::Place file = detail::place_of_file(std::string{sheet.file});
    if (!reader.reading().admit_sheet(file, sheet.text.size())) continue;
    reader.add_text(file, sheet.text, detail::extension_of(sheet.file) == ".tsv" ? detail::read_tsv : detail::read_csv);
  }
  return std::move(reader).finish();
}

}  // namespace stance

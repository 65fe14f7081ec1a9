// Implements `stance graph`, which writes a world's charts as a picture, a DOT file or a Mermaid file.
#include <fmt/core.h>

#include "commands.hpp"
#include "console.hpp"
#include "graph/diagram_of.hpp"
#include "graph/formats.hpp"
#include "graph/graphviz.hpp"
#include "import/files/kinds.hpp"
#include "output_file.hpp"
#include "stance/files.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

std::vector<Diagram> selected_diagrams(const detail::WorldDraft& world, const std::optional<std::string>& name,
                                       detail::Compilation& errors) {
  std::vector<Diagram> diagrams;
  for (const detail::ChartDraft& chart : world.charts) {
    if (!name || detail::same_name(chart.name.text, *name)) diagrams.push_back(diagram_of(chart, world, errors));
  }
  if (world.charts.empty()) {
    errors.error(world.origin, "there is no chart here to draw: a chart is a table with a 'state' column");
  } else if (name && diagrams.empty()) {
    detail::Suggestion suggestion{*name};
    std::string known;
    for (const detail::ChartDraft& chart : world.charts) {
      suggestion.consider(chart.name.text);
      if (known.size() < 200) known += (known.empty() ? "; try " : ", ") + detail::quoted(chart.name.text);
    }
    errors.error(world.origin, "there is no chart " + detail::quoted(*name) + suggestion.text(known));
  }
  return diagrams;
}

}  // namespace

ExitStatus execute(const GraphCommand& command, Console& console) {
  refuse_to_replace_source(command.out, command.path);
  const Result<Draft> draft = load(command.path, {.encoding = command.encoding});
  console.report(draft.diagnostics());
  if (!draft) return ExitStatus::failure;
  detail::Compilation errors;
  std::vector<Diagram> charts = selected_diagrams(detail::tables_of(draft.value()), command.chart, errors);
  console.report(errors.sorted());
  if (errors.failed()) return ExitStatus::failure;

  std::string bytes;
  try {
    bytes = command.format == "dot"   ? to_dot(charts)
            : command.format == "mmd" ? to_mermaid(charts)
                                      : draw(charts, command.format);
  } catch (const DrawingError& error) {
    console.error(fmt::format("{}; {}write a .dot or .mmd file instead", error.what(),
                              charts.size() > 1 ? "pick one chart with --chart, or " : ""));
    return ExitStatus::failure;
  }
  write_output(command.out, bytes);
  console.write(fmt::format("Drew {} in {}\n", counted(charts.size(), "chart"), printable(command.out)));
  return ExitStatus::success;
}

}  // namespace stance::cli

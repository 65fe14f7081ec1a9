// Implements `stance graph`, which writes a world's charts as a picture, a DOT file or a Mermaid file.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "commands.hpp"
#include "console.hpp"
#include "graph/graphviz.hpp"
#include "import/files/kinds.hpp"
#include "output_file.hpp"
#include "stance/files.hpp"
#include "studio/graph/diagram_of.hpp"
#include "studio/graph/formats.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

constexpr std::size_t mermaid_text_limit = 50'000;  // This is the default of Mermaid's setting maxTextSize.

// Counts characters as Mermaid does, in UTF-16 units.
std::size_t mermaid_length(std::string_view text) {
  std::size_t length = 0;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if ((byte & 0xc0U) != 0x80U) length += byte >= 0xf0U ? 2 : 1;
  }
  return length;
}

std::vector<Diagram> selected_diagrams(const detail::WorldDraft& world, const GraphCommand& command,
                                       detail::Compilation& errors) {
  const std::optional<std::string>& name = command.chart;
  const detail::Library library = detail::library_of(world);
  const detail::NameTable<bool> only_used = detail::sheets_only_for_use(world);
  const auto is_only_used = [&](const detail::ChartDraft& chart) { return only_used.contains(chart.name.text); };
  // If every chart is used, some of them use each other. Drawing them reports that error.
  const bool skips_used = !std::ranges::all_of(world.charts, is_only_used);
  std::vector<Diagram> diagrams;
  for (const detail::ChartDraft& chart : world.charts) {
    if (name ? !detail::same_name(chart.name.text, *name) : skips_used && is_only_used(chart)) continue;
    const DiagramOptions options{.opens_parts = command.opens_parts, .is_only_used = is_only_used(chart)};
    diagrams.push_back(diagram_of(chart, world, library, options, errors));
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
  refuse_to_replace_source(detail::path_of(command.out), detail::path_of(command.path));
  const Result<Draft> draft = load(detail::path_of(command.path), {.encoding = command.encoding});
  console.report(draft.diagnostics());
  if (!draft) return ExitStatus::failure;
  detail::Compilation errors;
  std::vector<Diagram> charts = selected_diagrams(detail::tables_of(draft.value()), command, errors);
  console.report(errors.sorted());
  if (errors.failed()) return ExitStatus::failure;

  const std::string_view pick_one = charts.size() > 1 ? "pick one chart with --chart, or " : "";
  std::string bytes;
  try {
    std::vector<Diagram> drawn = charts;  // This is a copy, because draw() redirects some edges.
    bytes = command.format == "dot"   ? to_dot(charts)
            : command.format == "mmd" ? to_mermaid(charts)
                                      : draw(drawn, command.format);
  } catch (const DrawingError& error) {
    const bool suits_mermaid = mermaid_length(to_mermaid(charts)) <= mermaid_text_limit;
    console.error(
        fmt::format("{}; {}write a .dot {}file instead", error.what(), pick_one, suits_mermaid ? "or .mmd " : ""));
    return ExitStatus::failure;
  }
  write_output(detail::path_of(command.out), bytes);
  if (command.format == "mmd" && mermaid_length(bytes) > mermaid_text_limit) {
    Diagnostic warning;
    warning.severity = Severity::warning;
    warning.file = command.out;
    warning.message = fmt::format(
        "this diagram has {} characters, and Mermaid by default shows none with more than {}; "
        "{}write a .dot file instead",
        with_commas(mermaid_length(bytes)), with_commas(mermaid_text_limit), pick_one);
    console.report(warning);
  }
  console.write(fmt::format("Drew {} in {}\n", counted(charts.size(), "chart"), printable(command.out)));
  return ExitStatus::success;
}

}  // namespace stance::cli

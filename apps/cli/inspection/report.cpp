// Writes the inspector's page to a file, and implements `stance view`.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "graph/svg.hpp"
#include "import/files/kinds.hpp"
#include "inspection/outputs.hpp"
#include "inspection/trace_file.hpp"
#include "inspector/page.hpp"
#include "output_file.hpp"
#include "text.hpp"

namespace stance::cli {

void write_report(nlohmann::json trace, const std::string& path) {
  trace["diagrams"] = svgs_of(trace.at("charts"));
  add_sentences(trace);
  write_output(detail::path_of(path), inspector_page(trace));
}

ExitStatus execute(const ViewCommand& command, Console& console) {
  refuse_to_replace_source(detail::path_of(command.out), detail::path_of(command.trace));
  write_report(pack_trace(read_trace(command.trace).dump()), command.out);
  console.write(fmt::format("Wrote {}; open it in a browser\n", printable(command.out)));
  return ExitStatus::success;
}

}  // namespace stance::cli

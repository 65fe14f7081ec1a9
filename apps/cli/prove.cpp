// Implements `stance prove`: runs the search, and shows each claim's verdict with the way there.
#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "import/tables/csv.hpp"
#include "os/os.hpp"
#include "sources.hpp"
#include "stopwatch.hpp"
#include "test/test_files.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

std::string verdict_label(const Claim& claim, const StreamInfo& stream) {
  switch (claim.verdict) {
    case Verdict::proved: return stream.styled(Style::green, claim.test.empty() ? "proved" : "reached");
    case Verdict::broken: return stream.styled(Style::red, "broken");
    case Verdict::unknown: break;
  }
  return stream.styled(Style::yellow, "unknown");
}

// A long way keeps its start and its end.
std::string way_table(const std::string& test) {
  constexpr std::ptrdiff_t rows_at_each_end = 15;
  OutputTable table = sheet_of_test(test).tables.back();
  table.leading_comments.clear();
  if (const std::ptrdiff_t omitted = std::ssize(table.rows) - 2 * rows_at_each_end; omitted > 1) {
    const auto gap = table.rows.erase(table.rows.begin() + rows_at_each_end, table.rows.end() - rows_at_each_end - 1);
    gap->cells.assign(table.header.size(), "");
    gap->cells.front() = "…";
    gap->cells.back() = counted(static_cast<std::size_t>(omitted), "more row");
  }
  OutputSheet sheet{"", {table}};
  remove_line_breaks(sheet);
  const std::string markdown = to_markdown(sheet);
  std::string text;
  for (std::string_view rest = markdown; !rest.empty();)
    text += fmt::format("  {}\n", printable(detail::take_line(rest)));
  return text;
}

std::string describe_proof(const Proof& proof, const StreamInfo& stream) {
  std::string text;
  for (const Claim& claim : proof.claims) {
    const bool is_reach = claim.text.starts_with("reach ");
    const bool is_reached = is_reach && claim.verdict == Verdict::proved;
    text += fmt::format("{}: {}\n", verdict_label(claim, stream),
                        printable(is_reached ? claim.text.substr(claim.text.find(' ') + 1) : claim.text));
    if (!claim.finding.empty()) text += fmt::format("  {}\n", printable(claim.finding));
    if (!claim.test.empty() && is_reach == is_reached) text += fmt::format("\n{}\n", way_table(claim.test));
  }
  if (!text.ends_with("\n\n")) text += '\n';
  const std::string states = counted(proof.states, "state");
  const std::string ticks = counted(static_cast<std::size_t>(proof.ticks), "tick");
  text += proof.is_complete
              ? fmt::format("The search is complete: the world can reach {}, all within {}.\n", states, ticks)
              : fmt::format("The search ended after {}, up to {} from the start.\n", states, ticks);
  if (proof.verdict == Verdict::unknown) {
    for (const std::string& sentence : proof.limits) text += fmt::format("  {}\n", printable(sentence));
  }
  text += "It assumes:\n";
  for (const std::string& sentence : proof.assumptions) text += fmt::format("  {}\n", printable(sentence));
  return text;
}

}  // namespace

ExitStatus execute(const ProveCommand& command, Console& console) {
  Sources sources{command.path, std::nullopt, command.encoding, console};
  const std::optional<Draft> world = sources.draft(command.constants);
  if (!world) return sources.status();
  if (command.out) check_result_file(*command.out, /*is_test=*/true);

  Stopwatch stopwatch;
  ProofOptions options = command.options;
  options.rate = command.rate.value_or(options.rate);
  options.progress = [&](std::uint64_t states, std::uint64_t most) {
    if (console.can_show_progress()) stopwatch.show_progress("state", states, most, console);
    return !os::interrupted();
  };
  os::catch_interrupts();
  const Result<Proof> proof = prove(*world, options);
  console.erase_progress();
  const ExitStatus status = report_with_flags(proof.diagnostics(), console);
  if (!proof) return status;

  const auto comes_first = [&](const Claim& claim) {
    return !claim.test.empty() && (proof->verdict != Verdict::broken || claim.verdict == Verdict::broken);
  };
  const auto written = std::ranges::find_if(proof->claims, comes_first);
  console.write(describe_proof(*proof, console.output()));
  if (command.out && written != proof->claims.end()) {
    write_test(written->test, *command.out, command.path, console);
    console.write(fmt::format("Wrote a test that {}: stance test {} {}\n",
                              written->verdict == Verdict::broken ? "fails" : "passes", shell_path(command.path),
                              shell_path(*command.out)));
  }
  if (os::interrupted() && console.close()) os::reraise_interrupt();
  return proof->verdict == Verdict::proved   ? ExitStatus::success
         : proof->verdict == Verdict::broken ? ExitStatus::failure
                                             : ExitStatus::unknown;
}

}  // namespace stance::cli

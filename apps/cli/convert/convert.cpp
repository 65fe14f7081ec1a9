// Implements `stance convert`, which writes a world in another file format.
// The files are first written to a temporary folder and read back. They are kept only if they describe the same world.
#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "convert/output_sheet.hpp"
#include "convert/scxml_sheet.hpp"
#include "import/files/kinds.hpp"
#include "import/files/load.hpp"
#include "os/os.hpp"
#include "output_file.hpp"
#include "stance/files.hpp"
#include "temporary_folder.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

namespace fs = std::filesystem;
using detail::ParsedRow;

// Makes a folder and its missing parents. Those that are still empty at the end are removed again.
class NewFolders {
 public:
  explicit NewFolders(const fs::path& folder) {
    std::error_code error;
    for (fs::path path = folder; path.has_relative_path(); path = path.parent_path()) {
      if (fs::symlink_status(path, error).type() != fs::file_type::not_found) break;
      made_.push_back(path);
    }
    if (!fs::create_directories(folder, error) && error)
      throw std::system_error{error, "cannot create '" + folder.string() + "'"};
  }
  NewFolders(const NewFolders&) = delete;
  NewFolders& operator=(const NewFolders&) = delete;
  ~NewFolders() {
    std::error_code not_empty;
    for (const fs::path& path : made_) fs::remove(path, not_empty);
  }

 private:
  std::vector<fs::path> made_;  // The innermost comes first.
};

// This is thrown after Ctrl-C, so that destructors remove the temporary files before the program ends.
struct Interruption : std::exception {};

void stop_if_interrupted() {
  if (os::interrupted()) throw Interruption{};
}

// Copies the first file of each pair to the second. No file is replaced until all the copies are on the disk, and from
// then on Ctrl-C has no effect.
void copy_all_or_none(const std::vector<std::pair<fs::path, fs::path>>& copies) {
  std::deque<detail::FileReplacement> replacements;
  for (const auto& [from, to] : copies) {
    stop_if_interrupted();
    check_writable(to);
    check_written(to, replacements.emplace_back().write(to, read_bytes(from)));
  }
  stop_if_interrupted();
  for (std::size_t index = 0; index < copies.size(); ++index)
    check_written(copies[index].second, replacements[index].commit());
}

// A chart is named after its file, so a new file name renames the chart. This updates the agents table to match. If
// there is no agents table, it adds one, so that the chart's only agent keeps its old name.
void rename_chart(OutputSheet& sheet, const std::string& name, Console& console) {
  const std::string old = std::exchange(sheet.name, name);
  if (old == name || !sheet.is_chart()) return;
  console.write_stderr(
      fmt::format("stance: the chart '{}' is now called '{}', after its file\n", printable(old), printable(name)));
  bool has_agents = false;
  for (OutputTable& table : sheet.tables) {
    const std::size_t column = table.column("chart");
    for (ParsedRow& row : table.rows) {
      if (column == std::string::npos || row.kind != ParsedRow::Kind::data) continue;
      has_agents = true;
      if (detail::same_name(row.cells[column], old)) row.cells[column] = name;
    }
  }
  if (has_agents) return;
  if (detail::word_length(old) != old.size())
    throw ConversionError{{}, "the agent '" + old + "' is named after its sheet; keep that name"};
  sheet.tables.push_back({{}, {"agent", "chart"}, {{ParsedRow::Kind::data, {}, {old, name}}}});
}

// Returns each non-empty cell that the compiler reads. The text starts with the names of the sheet and the column.
std::vector<detail::Cell> significant_cells(const std::vector<OutputSheet>& sheets) {
  std::vector<detail::Cell> cells;
  for (const OutputSheet& sheet : sheets) {
    for (const OutputTable& table : sheet.tables) {
      for (const ParsedRow& row : table.rows) {
        for (std::size_t column = 0; row.kind == ParsedRow::Kind::data && column < row.cells.size(); ++column) {
          if (table.holds_notes(column) || row.cells[column].empty()) continue;
          cells.push_back({sheet.name + "\n" + table.header[column] + "\n" + row.cells[column], row.place});
        }
      }
    }
  }
  return cells;
}

void check_round_trip(const std::vector<OutputSheet>& sheets, const fs::path& folder) {
  const Result<Draft> reloaded = detail::load_with_notes(folder);
  if (!reloaded) {
    const auto error = std::ranges::find(reloaded.diagnostics(), Severity::error, &Diagnostic::severity);
    throw ConversionError{{error->text}, "this world would not load in that format: " + error->message};
  }
  const std::vector<detail::Cell> before = significant_cells(sheets);
  const std::vector<detail::Cell> after = significant_cells(output_sheets_of(reloaded.value()));
  const auto [old_cell, new_cell] = std::ranges::mismatch(before, after, {}, &detail::Cell::text, &detail::Cell::text);
  if (old_cell == before.end() && new_cell == after.end()) return;
  throw ConversionError{{{}, old_cell == before.end() ? detail::Place{} : old_cell->place},
                        "this row would mean something else in that format; change it, or choose another"};
}

// Refuses a folder that already holds other sheets, because they would become part of the world.
void copy_into_folder(const fs::path& temporary, const fs::path& folder) {
  std::error_code not_found;
  if (fs::is_directory(folder, not_found)) {
    for (const fs::path& sheet : detail::list_folder(folder).sheets) {
      if (fs::exists(temporary / sheet.filename())) continue;
      throw std::runtime_error{"'" + sheet.string() +
                               "' would become part of the world; remove it, or name another folder"};
    }
  }
  std::vector<std::pair<fs::path, fs::path>> copies;
  for (const fs::path& file : fs::directory_iterator{temporary}) copies.emplace_back(file, folder / file.filename());
  std::ranges::sort(copies);
  const NewFolders made{folder};
  copy_all_or_none(copies);
}

void convert(const Draft& draft, const ConvertCommand& command, Console& console) {
  const fs::path out = detail::path_of(command.out);
  std::vector<OutputSheet> sheets = output_sheets_of(draft);
  if (std::ranges::all_of(sheets, [](const OutputSheet& sheet) { return sheet.tables.front().header.empty(); })) {
    throw ConversionError{{{}, detail::tables_of(draft).origin}, "there is no table here to convert"};
  }
  const bool names_file = detail::fold(out.extension().string()) == "." + command.format && !fs::is_directory(out);
  const bool is_one_file = names_file && (command.format == "xlsx" || sheets.size() == 1);
  os::catch_interrupts();
  const TemporaryFolder temporary;
  if (command.format == "xlsx") {
    if (!is_one_file) throw std::runtime_error{"'" + out.string() + "' is a folder"};
    std::ranges::for_each(sheets, put_rules_first);
    write_workbook(sheets, temporary.path / "world.xlsx");
  } else {
    if (is_one_file) rename_chart(sheets[0], out.stem().string(), console);
    for (OutputSheet& sheet : sheets) {
      stop_if_interrupted();
      if (detail::is_hidden_or_lock(sheet.name))
        throw ConversionError{
            {}, "a file called '" + sheet.name + "' would be skipped as hidden; give the sheet another name"};
      if (command.format == "md") remove_line_breaks(sheet);
      write_output(temporary.path / detail::path_of(sheet.name + "." + command.format),
                   command.format == "md" ? to_markdown(sheet) : to_csv(sheet));
    }
  }
  stop_if_interrupted();
  check_round_trip(sheets, temporary.path);

  is_one_file ? copy_all_or_none({{fs::directory_iterator{temporary.path} -> path(), out}})
              : copy_into_folder(temporary.path, out);
  console.write(fmt::format("Wrote {} to {}{}\n", counted(sheets.size(), "sheet"), is_one_file ? "" : "the folder ",
                            printable(command.out)));
}

}  // namespace

ExitStatus execute(const ConvertCommand& command, Console& console) {
  std::error_code not_found;
  const fs::path in = detail::path_of(command.in);
  const fs::path out = detail::path_of(command.out);
  if (fs::equivalent(in, out, not_found) || fs::equivalent(fs::absolute(in).parent_path(), out, not_found) ||
      (out.has_extension() && fs::equivalent(in, fs::absolute(out).parent_path(), not_found))) {
    console.error("the result would replace or join the world that it comes from; put it somewhere else");
    return ExitStatus::failure;
  }
  const Result<Draft> draft = detail::load_with_notes(in, {.encoding = command.encoding});
  console.report(draft.diagnostics());
  if (!draft) return ExitStatus::failure;
  detail::Diagnostics differences;
  const std::optional<Draft> sheets = with_scxml_as_sheets(draft.value(), differences);
  console.report(differences.sorted());
  if (!sheets) {
    console.error("nothing was written, because a sheet would behave differently; Stance runs the SCXML as it is");
    return ExitStatus::failure;
  }
  try {
    convert(*sheets, command, console);
  } catch (const ConversionError& error) {
    console.report(detail::diagnose(Severity::error, error.cell, error.cell.text, error.what()));
    return ExitStatus::failure;
  } catch (const Interruption&) {
    console.write_stderr("stance: interrupted; no file was changed\n");
    os::reraise_interrupt();
    return ExitStatus::failure;
  }
  return ExitStatus::success;
}

}  // namespace stance::cli

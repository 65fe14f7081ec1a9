// `stance convert`. It writes to a scratch folder and reads that back, so that it never leaves a different world.
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "convert/page.hpp"
#include "import/files/kinds.hpp"
#include "import/files/load.hpp"
#include "output_file.hpp"
#include "stance/files.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

namespace fs = std::filesystem;
using detail::ParsedRow;

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = (fs::temp_directory_path() / "stance-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr)
      throw std::system_error{errno, std::generic_category(), "cannot make a temporary folder"};
    path = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
};

// A chart is named after its file, so its agents must be told the new name. Without a table of them, its one agent has
// the old.
void rename_chart(Page& page, const std::string& name, Console& console) {
  const std::string old = std::exchange(page.name, name);
  if (old == name || !page.is_chart()) return;
  console.tell(
      fmt::format("stance: the chart '{}' is now called '{}', after its file\n", printable(old), printable(name)));
  bool has_agents = false;
  for (Block& block : page.blocks) {
    const std::size_t column = block.column("chart");
    for (ParsedRow& row : block.rows) {
      if (column == std::string::npos || row.kind != ParsedRow::Kind::data) continue;
      has_agents = true;
      if (detail::same_name(row.cells[column], old)) row.cells[column] = name;
    }
  }
  if (has_agents) return;
  if (detail::word_length(old) != old.size())
    throw Unwritable{{}, "the agent '" + old + "' is named after its sheet; keep that name"};
  page.blocks.push_back({{}, {"agent", "chart"}, {{ParsedRow::Kind::data, {}, {old, name}}}});
}

// Each filled cell that the compiler would see, after its page and its column.
std::vector<detail::Cell> meaning_of(const std::vector<Page>& pages) {
  std::vector<detail::Cell> cells;
  for (const Page& page : pages) {
    for (const Block& block : page.blocks) {
      for (const ParsedRow& row : block.rows) {
        for (std::size_t column = 0; row.kind == ParsedRow::Kind::data && column < row.cells.size(); ++column) {
          if (block.holds_notes(column) || row.cells[column].empty()) continue;
          cells.push_back({page.name + "\n" + block.header[column] + "\n" + row.cells[column], row.place});
        }
      }
    }
  }
  return cells;
}

void check_round_trip(const std::vector<Page>& pages, const fs::path& folder) {
  const Result<Draft> again = detail::load_with_notes(folder);
  if (!again) {
    const auto error = std::ranges::find(again.diagnostics(), Severity::error, &Diagnostic::severity);
    throw Unwritable{{error->text}, "this world would not load in that format: " + error->message};
  }
  const std::vector<detail::Cell> before = meaning_of(pages);
  const std::vector<detail::Cell> after = meaning_of(pages_of(again.value()));
  const auto [lost, gained] = std::ranges::mismatch(before, after, {}, &detail::Cell::text, &detail::Cell::text);
  if (lost == before.end() && gained == after.end()) return;
  throw Unwritable{{{}, lost == before.end() ? detail::Place{} : lost->place},
                   "this row would mean something else in that format; change it, or choose another"};
}

// Other sheets in the folder would become part of the world.
void publish_folder(const fs::path& scratch, const fs::path& folder, const auto& publish) {
  std::error_code absent;
  if (fs::is_directory(folder, absent)) {
    for (const fs::path& sheet : detail::list_folder(folder).sheets) {
      if (fs::exists(scratch / sheet.filename())) continue;
      throw std::runtime_error{"'" + sheet.string() +
                               "' would become part of the world; remove it, or name another folder"};
    }
  }
  if (std::error_code error; !fs::create_directories(folder, error) && error)
    throw std::system_error{error, "cannot create '" + folder.string() + "'"};
  for (const fs::path& file : fs::directory_iterator{scratch}) publish(file, folder / file.filename());
}

void convert(const Draft& draft, const ConvertCommand& command, Console& console) {
  const fs::path out = command.out;
  std::vector<Page> pages = pages_of(draft);
  if (std::ranges::all_of(pages, [](const Page& page) { return page.blocks.front().header.empty(); })) {
    throw Unwritable{{{}, detail::tables_of(draft).origin}, "there is no table here to convert"};
  }
  const bool names_file = detail::fold(out.extension().string()) == "." + command.format && !fs::is_directory(out);
  const bool is_one_file = names_file && (command.format == "xlsx" || pages.size() == 1);
  const ScratchFolder scratch;
  if (command.format == "xlsx") {
    if (!is_one_file) throw std::runtime_error{"'" + out.string() + "' is a folder"};
    std::ranges::for_each(pages, put_rules_first);
    write_workbook(pages, scratch.path / "world.xlsx");
  } else {
    if (is_one_file) rename_chart(pages[0], out.stem().string(), console);
    for (Page& page : pages) {
      if (detail::is_hidden_or_lock(page.name))
        throw Unwritable{{},
                         "a file called '" + page.name + "' would be skipped as hidden; give the sheet another name"};
      if (command.format == "md") join_lines(page);
      write_output(scratch.path / (page.name + "." + command.format),
                   command.format == "md" ? to_markdown(page) : to_csv(page));
    }
  }
  check_round_trip(pages, scratch.path);

  const auto publish = [](const fs::path& from, const fs::path& to) {
    std::ifstream file{from, std::ios::binary};
    write_output(to, std::string{std::istreambuf_iterator<char>{file}, {}});
  };
  is_one_file ? publish(*fs::directory_iterator{scratch.path}, out) : publish_folder(scratch.path, out, publish);
  console.write(fmt::format("Wrote {} to {}{}\n", counted(pages.size(), "sheet"), is_one_file ? "" : "the folder ",
                            printable(command.out)));
}

}  // namespace

ExitStatus execute(const ConvertCommand& command, Console& console) {
  std::error_code absent;
  const fs::path around_out = fs::absolute(command.out).parent_path();
  const fs::path around_in = fs::absolute(command.in).parent_path();
  if (fs::equivalent(command.in, command.out, absent) || fs::equivalent(around_in, command.out, absent) ||
      (fs::path{command.out}.has_extension() && fs::equivalent(command.in, around_out, absent))) {
    console.error("the result would replace or join the world that it comes from; put it somewhere else");
    return ExitStatus::failure;
  }
  const Result<Draft> draft = detail::load_with_notes(command.in, {.encoding = command.encoding});
  console.report(draft.diagnostics());
  if (!draft) return ExitStatus::failure;
  try {
    convert(draft.value(), command, console);
  } catch (const Unwritable& fault) {
    console.report(detail::diagnose(Severity::error, fault.cell, fault.cell.text, fault.what()));
    return ExitStatus::failure;
  }
  return ExitStatus::success;
}

}  // namespace stance::cli

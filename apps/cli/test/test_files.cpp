#include "test/test_files.hpp"

#include "base/diagnostics.hpp"
#include "console.hpp"
#include "import/files/load.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/world_reader.hpp"
#include "output_file.hpp"
#include "temporary_folder.hpp"

namespace stance::cli {

std::filesystem::path tests_folder_of(const std::string& world) {
  const std::filesystem::path path = detail::path_of(world);
  std::error_code ignored;
  return (std::filesystem::is_directory(path, ignored) ? path : path.parent_path()) / "tests";
}

void check_result_file(const std::string& path, bool is_test) {
  const std::filesystem::path file = detail::path_of(path);
  std::error_code ignored;
  if (const Result<Draft> old = load(file); std::filesystem::is_regular_file(file, ignored) && old) {
    const detail::WorldDraft& tables = detail::tables_of(*old);
    if (detail::has_tables(tables) && !(is_test && tables.has_expect_column && tables.charts.empty()))
      throw std::runtime_error{"'" + path + "' is a sheet, which would be overwritten; name another file"};
  }
  check_writable(file);
}

OutputSheet sheet_of_test(const std::string& csv) {
  const detail::Place file = detail::place_of_file("test.csv");
  detail::WorldReader reader{file, /*keep_notes=*/true};
  reader.add_text(file, csv, detail::read_csv);
  const Result<Draft> draft = reader.finish();
  if (!draft) throw std::runtime_error{"the test cannot be written as a sheet: " + draft.diagnostics().front().message};
  return output_sheets_of(*draft).front();
}

void write_test(const std::string& csv, const std::string& path, const std::string& world, Console& console) {
  const std::filesystem::path file = detail::path_of(path);
  OutputSheet sheet = sheet_of_test(csv);
  if (const std::string extension = detail::extension_of(path); extension == ".xlsx") {
    const TemporaryFolder temporary;
    write_workbook({sheet}, temporary.path / "test.xlsx");
    write_output(file, read_bytes(temporary.path / "test.xlsx"));
  } else if (extension == ".md") {
    remove_line_breaks(sheet);
    write_output(file, to_markdown(sheet));
  } else {
    write_output(file, to_csv(sheet));
  }
  std::error_code ignored;
  if (!std::filesystem::equivalent(std::filesystem::absolute(file).parent_path(), detail::path_of(world), ignored))
    return;
  console.report(detail::diagnose(Severity::warning, {{}, detail::place_of_file(path)}, {},
                                  "this test is now a sheet of the world; move it into the folder 'tests'"));
}

}  // namespace stance::cli

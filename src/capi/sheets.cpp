#include "capi/sheets.hpp"

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "capi/call.hpp"
#include "import/draft.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/unicode.hpp"
#include "import/tables/world_reader.hpp"
#include "stance/check.hpp"

namespace stance::capi {
namespace {

bool is_hidden(std::string_view file) {
  const std::string_view name = file.substr(file.find_last_of("/\\") + 1);
  return name.starts_with('.') || name.starts_with("~$");
}

bool has_header(std::string_view bytes) {
  const std::optional<std::string> converted = detail::from_utf16(bytes);
  return detail::has_header_line(converted ? *converted : bytes);
}

// Adds a diagnostic for a file that is left out, unless it is plainly no sheet.
bool is_read(const Sheet& file, bool is_alone, std::vector<Diagnostic>& diagnostics) {
  const auto leave_out = [&](Severity severity, const std::string& why) {
    diagnostics.push_back(detail::diagnose(severity, {{}, detail::place_of_file(std::string{file.file})}, {}, why));
    return false;
  };
  const std::string extension = detail::extension_of(file.file);
  const std::string advice = "this library reads only CSV and TSV; convert the world with 'stance convert'";
  if (is_hidden(file.file)) return false;
  if (extension == ".xlsx" || extension == ".xlsm" || extension == ".scxml") return leave_out(Severity::error, advice);
  if (extension == ".md" && !detail::same_name(detail::sheet_name(file.file), "readme"))
    return leave_out(is_alone ? Severity::error : Severity::warning, "this file is skipped: " + advice);
  if (!may_be_sheet(file.file)) {
    const bool is_meant_as_sheet = is_alone || (extension.empty() && has_header(file.text));
    return is_meant_as_sheet && leave_out(Severity::error, "a sheet's name must end in .csv or .tsv");
  }
  if (is_alone || has_header(file.text)) return true;
  return extension != ".txt" &&
         leave_out(Severity::warning, "this file is skipped: it has no header such as 'state, on, if, do, to'");
}

void give_sheets(const Result<Draft>& draft, Call& call, stance_sheets& sheets) {
  if (call.accept(draft)) make_handle(std::make_shared<const Draft>(*draft), sheets);
}

}  // namespace

bool may_be_sheet(std::string_view file) {
  const std::string extension = detail::extension_of(file);
  return !is_hidden(file) && (extension == ".csv" || extension == ".tsv" || extension == ".txt");
}

Result<Draft> read_folder(const std::vector<Sheet>& files) {
  std::vector<Diagnostic> diagnostics;
  std::vector<Sheet> sheets;
  for (const Sheet& file : files) {
    if (is_read(file, files.size() == 1, diagnostics)) sheets.push_back(file);
  }
  if (!Result<>{diagnostics}) return Result<Draft>{diagnostics};
  const Result<Draft> draft = read_sheets(sheets);
  // Without a chart no world could load, and the skipped files are the likely cause.
  const bool has_skipped_the_charts = draft && detail::tables_of(*draft).charts.empty() && !diagnostics.empty();
  if (has_skipped_the_charts) {
    for (Diagnostic& skipped : diagnostics) skipped.severity = Severity::error;
  }
  diagnostics.insert(diagnostics.end(), draft.diagnostics().begin(), draft.diagnostics().end());
  return draft && !has_skipped_the_charts ? Result<Draft>{*draft, diagnostics} : Result<Draft>{diagnostics};
}

extern "C" {

stance_result stance_sheets_read(const stance_file* files, uint32_t count, stance_sheets* sheets) {
  Call checked{__func__};
  checked.output(sheets, "sheets").present(files != nullptr || count == 0, "files");
  const std::span<const stance_file> given{files, files == nullptr ? 0 : count};
  for (const stance_file& file : given)
    checked.text(file.name, "name").present(file.bytes != nullptr || file.size == 0, "bytes");
  return checked.run([&](Call& call) {
    std::vector<Sheet> all;
    for (const stance_file& file : given) all.push_back({file.name, {static_cast<const char*>(file.bytes), file.size}});
    give_sheets(read_folder(all), call, *sheets);
  });
}

stance_result stance_sheets_load(const char* path, stance_sheets* sheets) {
  return Call{__func__}.output(sheets, "sheets").text(path, "path").run([&](Call& call) {
    give_sheets(read_from_disk(path), call, *sheets);
  });
}

stance_result stance_sheets_check(stance_sheets sheets) {
  return Call{__func__}.run([&](Call& call) {
    if (const auto draft = call.find<const Draft>(sheets, "sheets")) call.accept(check(*draft));
  });
}

stance_result stance_sheets_destroy(stance_sheets sheets) {
  return Call{__func__}.run([&](Call& call) { call.destroy<const Draft>(sheets, "sheets"); });
}
}

}  // namespace stance::capi

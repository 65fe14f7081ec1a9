// Recognizes a workbook, reads its shared parts, and lists its worksheets.
#include "import/files/xlsx/workbook.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/files/xlsx/package.hpp"
#include "import/files/xlsx/worksheet.hpp"
#include "import/tables/header.hpp"

namespace stance::detail::xlsx {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view zip_start = "PK\3\4";
// This is the signature of Office's older container format, which holds both .xls and encrypted workbooks.
constexpr std::string_view compound_start = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

const char* error_unless_zip(std::string_view bytes) {
  if (bytes.starts_with(compound_start)) {
    const bool encrypted = bytes.find("E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e"sv) != std::string_view::npos;
    return encrypted ? "this workbook is encrypted; save it as .xlsx with no password"
                     : "this is an old .xls workbook, whatever its name; save it as .xlsx";
  }
  if (bytes.empty()) return "this workbook is an empty file; save it again";
  if (bytes.starts_with("PK")) return nullptr;
  return "this is not a workbook, whatever its name; save it as .xlsx, or name it .csv if it is text";
}

const Relationship* first_of_kind(const Relationships& links, std::string_view kind) {
  const auto found =
      std::find_if(links.begin(), links.end(), [&](const auto& link) { return link.second.kind == kind; });
  return found == links.end() ? nullptr : &found->second;
}

bool has_a_table(const Grid& grid) {
  return std::any_of(grid.rows().begin(), grid.rows().end(), [](const GridRow& row) {
    return match_header(row.cells, Aliases::fallback).degree == HeaderMatch::header;
  });
}

class Workbook : public std::enable_shared_from_this<Workbook> {
 public:
  Workbook(const Place& file, std::string bytes, WorldReader& reader)
      : file_(file), reader_(reader), package_(file, std::move(bytes), reader.context()) {}

  std::vector<PendingSheet> open() {
    std::string part;
    pugi::xml_document document;
    if (!package_.open() || !find_main_part(part) || !package_.parse(part, document)) return {};
    const Element root = document.document_element();
    if (!is_named(root, "workbook")) {
      package_.fail("this is another kind of document; save its tables as an .xlsx workbook");
      return {};
    }
    values_.read_settings(root);
    const std::optional<Relationships> links = package_.relationships(part);
    if (!links || !read_shared_part(*links, "sharedstrings", &CellReader::read_strings) ||
        !read_shared_part(*links, "styles", &CellReader::read_styles)) {
      return {};
    }
    return list_sheets(child(root, "sheets"), *links);
  }

 private:
  bool find_main_part(std::string& part) {
    if (package_.has("mimetype") && package_.has("content.xml")) {
      return package_.fail("this is an OpenDocument file (.ods), whatever its name; save it as .xlsx");
    }
    if (!package_.has("_rels/.rels")) return package_.fail("this archive holds no workbook; save one as .xlsx");
    const std::optional<Relationships> links = package_.relationships({});
    if (!links) return false;
    const Relationship* main = first_of_kind(*links, "officedocument");
    if (main == nullptr) return package_.damaged("it has no main part");
    part = main->part;
    return !part.ends_with(".bin") || package_.fail("this is a binary .xlsb workbook; save it as .xlsx");
  }

  bool read_shared_part(const Relationships& links, std::string_view kind, void (CellReader::*read)(Element)) {
    const Relationship* link = first_of_kind(links, kind);
    // Some programs name a table of strings but omit it when it is empty. A cell that needs it gets an error.
    if (link == nullptr || (kind == "sharedstrings" && !package_.has(link->part))) return true;
    pugi::xml_document document;
    if (!package_.parse(link->part, document)) return false;
    (values_.*read)(document.document_element());
    return true;
  }

  std::vector<PendingSheet> list_sheets(Element list, const Relationships& links) {
    std::vector<PendingSheet> sheets;
    for (Element sheet = child(list, "sheet"); !sheet.empty(); sheet = next(sheet, "sheet")) {
      const auto link = links.find(attribute(sheet, "id"));
      const std::string_view state = attribute(sheet, "state");
      const bool hidden = state == "hidden" || state == "veryHidden";
      if (link == links.end() && hidden) continue;  // Excel lists an old module of macros in this way
      const std::string name = unescaped(attribute(sheet, "name"));
      if (link == links.end() || !package_.has(link->second.part) || name.size() > limits::name_bytes) {
        package_.damaged("the sheet " + detail::quoted(name) + " cannot be found");
        return {};
      }
      if (link->second.kind != "worksheet") continue;
      const Place place = place_of_file(*file_.file + '[' + name + ']');
      // The file itself was already counted, in place of its first sheet.
      if (!sheets.empty() && !reader_.context().count_sheet(place, 0)) return {};
      sheets.push_back({name, [self = shared_from_this(), name, place, part = link->second.part, hidden] {
                          hidden ? self->warn_if_hidden_table(part, place) : self->add(part, place, name);
                        }});
    }
    return sheets;
  }

  void add(const std::string& part, const Place& place, const std::string& name) {
    Grid grid{place.file, reader_.context()};
    if (fill(part, grid)) reader_.add_grid(grid, name);
  }

  void warn_if_hidden_table(const std::string& part, const Place& place) {
    ImportContext ignored;
    Grid grid{place.file, ignored};
    if (fill(part, grid) && has_a_table(grid)) {
      reader_.context().diagnostics.warning({{}, place}, "this sheet is hidden, so it is ignored; unhide it to use it");
    }
  }

  bool fill(const std::string& part, Grid& grid) {
    pugi::xml_document document;
    if (!package_.parse(part, document)) return false;
    if (!is_named(document.document_element(), "worksheet"))
      return package_.damaged(detail::quoted(part) + " is no worksheet");
    read_worksheet(document.document_element(), values_, reader_.context(), grid);
    return true;
  }

  Place file_;
  WorldReader& reader_;
  Package package_;
  CellReader values_;
};

}  // namespace

std::vector<PendingSheet> open_workbook(const Place& file, std::string bytes, WorldReader& reader) {
  if (const char* why = error_unless_zip(bytes)) {
    reader.context().diagnostics.error(file, why);
    return {};
  }
  return std::make_shared<Workbook>(file, std::move(bytes), reader)->open();
}

bool starts_as_workbook(std::string_view bytes) {
  return bytes.starts_with(zip_start) || bytes.starts_with(compound_start);
}

bool ends_as_workbook(std::string_view bytes) {
  constexpr std::size_t last_record_bytes = 22;
  const std::size_t last_record = bytes.rfind("PK\5\6");
  return last_record != std::string_view::npos && bytes.size() - last_record >= last_record_bytes;
}

}  // namespace stance::detail::xlsx

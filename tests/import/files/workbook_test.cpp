#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "import/files/folder.hpp"
#include "import/files/workbooks.hpp"
#include "import/files/xlsx/cell_reader.hpp"
#include "import/files/xlsx/worksheet.hpp"
#include "import/tables/reading.hpp"
#include "stance/files.hpp"

namespace stance::reading {
namespace {

namespace xlsx = detail::xlsx;
using namespace std::literals;
using testing::AllOf;
using testing::HasSubstr;

// Each cell is text, or XML if it starts with `<`. Nothing has an address.
std::string sheet_data(const std::vector<Lines>& rows) {
  std::string xml = "<sheetData>";
  for (const Lines& row : rows) {
    xml += "<row>";
    for (const std::string& cell : row) {
      xml += cell.starts_with('<') ? cell : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>";
    }
    xml += "</row>";
  }
  return xml + "</sheetData>";
}

std::string merged(const Lines& ranges) {
  std::string xml = "<mergeCells>";
  for (const std::string& range : ranges) xml += "<mergeCell ref='" + range + "'/>";
  return xml + "</mergeCells>";
}

std::string one_rule(const std::string& state) { return sheet_data({{"state", "to"}, {state, "Z"}}); }

void swap_in(std::string& text, std::string_view old, std::string_view fresh) {
  ASSERT_THAT(text, HasSubstr(std::string{old}));
  text.replace(text.find(old), old.size(), fresh);
}

class Workbook : public InFolder {
 protected:
  Workbook() {
    parts["xl/styles.xml"] =
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='m\"月\"d\"日\"'/></numFmts>"
        "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
        "<cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='9'/></cellXfs></styleSheet>";
  }

  Result<Draft> loaded() const { return load(write("game.xlsx", zipped(parts))); }

  Result<Draft> with_sheet(const std::string& inside) {
    sheet = "<worksheet>" + inside + "</worksheet>";
    return loaded();
  }

  /// What a cell in B2 is read as, or the messages about it.
  std::string value(const std::string& cell) {
    const auto result = with_sheet(sheet_data({{"state", "do"}, {"A", cell}}));
    return result ? detail::tables_of(result.value()).charts.at(0).rules.at(0).action.text : messages(result);
  }

  std::string refusal(std::string_view bytes, const char* name = "game.xlsx") const {
    const auto result = load(write(name, bytes));
    EXPECT_FALSE(result);
    return messages(result);
  }

  Parts parts = workbook_of({{"boss", one_rule("A")}});
  std::string& sheet = parts["xl/worksheets/sheet1.xml"];
  std::string& book = parts["xl/workbook.xml"];
  std::string& links = parts["xl/_rels/workbook.xml.rels"];
  const Lines the_rule{"A;;;;Z"};
};

auto blames_b2(const char* cause) { return AllOf(HasSubstr("game.xlsx[boss]:B2: error"), HasSubstr(cause)); }

TEST_F(Workbook, strings_are_their_runs_without_phonetic_guides) {
  parts["xl/sharedStrings.xml"] =
      "<sst><si><t/></si><si><r><rPr><b/></rPr><t>say</t></r><r><t xml:space='preserve'> </t></r><r><t>\"東\"</t></r>"
      "<rPh><t>ヒガシ</t></rPh></si></sst>";
  EXPECT_EQ(value("<c t='s'><v>1</v></c>"), "say \"東\"");
  EXPECT_EQ(value("<c t='s'><v>0</v></c>"), "");
  EXPECT_EQ(value("<c t='s'/>"), "");
  EXPECT_THAT(value("<c t='s'><v>2</v></c>"), blames_b2("damaged"));
  EXPECT_EQ(value("<c t='inlineStr'><is><r><t>a &lt;</t></r><r><t><![CDATA[ b]]>&#99;</t></r></is></c>"), "a < bc");
}

TEST_F(Workbook, escapes_are_undone_once) {
  EXPECT_EQ(value("a_x000D_\nb_x000d_c_x000A__x000A_d"), "a\nb\nc\n\nd");
  EXPECT_EQ(value("a_x005F_x000D_ _x12_ _xZZZZ_"), "a_x000D_ _x12_ _xZZZZ_");
  EXPECT_EQ(value("_x00E9__x6771__xD83D__xDE00_"), "é東😀");
  EXPECT_THAT(value("_xD83D_"), blames_b2("UTF-8"));
}

TEST_F(Workbook, numbers_and_booleans_are_read_as_they_are_shown) {
  for (const auto& [stored, shown] : Parts{{"1E-3", "0.001"},
                                           {"0.30000000000000004", "0.3"},
                                           {"29.999999999999996", "30"},
                                           {"30.0", "30"},
                                           {"-0", "0"},
                                           {"-2.5E-7", "-0.00000025"},
                                           {"2147483647", "2147483647"},
                                           {"1E+30", "1e+30"}}) {
    EXPECT_EQ(value("<c><v>" + stored + "</v></c>"), shown);
  }
  EXPECT_EQ(value("<c s='3'><v>0.25</v></c>"), "0.25");
  EXPECT_EQ(value("<c s='3'><v>1</v></c>"), "1.0");
  EXPECT_EQ(value("<c t='b'><v>1</v></c>"), "true");
  EXPECT_EQ(value("<c t='b'><v>0</v></c>"), "false");
  for (const std::string bad : {"NaN", "1e999", "1,5"})
    EXPECT_THAT(value("<c><v>" + bad + "</v></c>"), blames_b2("damaged"));
}

TEST_F(Workbook, a_formula_is_its_saved_value) {
  EXPECT_EQ(value("<c><f t='shared' si='0'/><v>7</v></c>"), "7");
  EXPECT_EQ(value("<c t='str'><f t='array' ref='B2:B3'>X</f><v>go</v></c>"), "go");
  EXPECT_EQ(value("<c t='str'><f>\"\"</f><v></v></c>"), "");
  EXPECT_EQ(value("<c><f>1-1</f><v>0</v></c>"), "0");
}

TEST_F(Workbook, a_formula_never_worked_out_is_refused) {
  swap_in(book, "</sheets>", "</sheets><calcPr fullCalcOnLoad='1'/>");
  for (const char* cell :
       {"<c><f>2*3</f></c>", "<c><f>2*3</f><v/></c>", "<c t='str'><f t='shared' si='0'/></c>",
        "<c><f>2*3</f><v>0</v></c>", "<c><f>2*3</f><v>0.0</v></c>", "<c t='n'><f>2*3</f><v>0E0</v></c>"}) {
    EXPECT_THAT(value(cell), blames_b2("never worked out"));
  }
  EXPECT_EQ(value("<c><f>2*3</f><v>6</v></c>"), "6");
  EXPECT_EQ(value("<c><v>0</v></c>"), "0");
}

TEST_F(Workbook, formulas_get_a_warning_if_their_calculation_was_not_finished) {
  const std::string formula = "<c><f>2*3</f><v>5</v></c>";
  const std::string data =
      sheet_data({{"constant", "value", "note"}, {"A", "1", formula}, {"B", formula}, {"C", formula}});
  const std::string plain = book;
  for (const auto& [settings, expected] :
       std::map<std::string, Lines>{{"calcCompleted='0'", {"warning B3"}},
                                    {"calcCompleted='false'", {"warning B3"}},
                                    {"calcMode='manual' calcOnSave='0'", {"warning B3"}},
                                    {"calcCompleted='1'", {}},
                                    {"calcMode='manual'", {}}}) {
    book = plain;
    swap_in(book, "</sheets>", "</sheets><calcPr " + settings + "/>");
    EXPECT_EQ(blamed(with_sheet(data)), expected) << settings;
  }
}

TEST_F(Workbook, errors_and_dates_are_refused) {
  EXPECT_THAT(value("<c t='e'><v>#DIV/0!</v></c>"), blames_b2("#DIV/0!"));
  EXPECT_THAT(value("<c t='str'><f>X</f><v>#N/A</v></c>"), blames_b2("#N/A"));
  EXPECT_THAT(value("<c s='1'><v>46026</v></c>"), AllOf(blames_b2("date"), HasSubstr("2026-01-04")));
  EXPECT_THAT(value("<c s='2'><v>0.5</v></c>"), blames_b2("12:00:00"));
  EXPECT_THAT(value("<c t='d'><v>2026-01-04</v></c>"), blames_b2("date"));
  EXPECT_EQ(value("<c s='1' t='str'><v>text</v></c>"), "text");
  EXPECT_EQ(blamed(with_sheet(one_rule("<c t='e'><v>#BUSY!</v></c>"))), Lines{"error A2"}) << "it is no comment";
}

TEST_F(Workbook, errors_and_dates_may_stand_in_notes_and_beside_a_table) {
  const std::string date = "<c s='1'><v>46026</v></c>";
  const std::string error = "<c t='e'><v>#N/A</v></c>";
  EXPECT_EQ(rules(with_sheet(sheet_data({{"# edited", date}, {"state", "to", "note"}, {"A", "Z", date, "", error}}))),
            the_rule);
}

TEST(WorkbookFormats, dates_are_told_from_numbers) {
  for (const char* code : {"yyyy\\-mm\\-dd", "[$-409]d-mmm;@", "[h]", "mm:ss.00", "[$-411]ggge\"年\"", "[$-804]aaaa",
                           "[DBNum1]m\"月\"", "上午/下午h\"时\"", "DD.MM.YY"}) {
    EXPECT_EQ(xlsx::format_of_code(code), xlsx::NumberFormat::date) << code;
  }
  for (const char* code : {"General", "GENERAL", "G/通用格式", "[Red]0", "[Red]General", "0\\ \\m\\s", "0 ms", "@",
                           "0E+0", "\"days\"", "[$USD] #,##0_d", "# ?/?", "\"TRUE\";\"TRUE\";\"FALSE\"", "[", "\""}) {
    EXPECT_EQ(xlsx::format_of_code(code), xlsx::NumberFormat::plain) << code;
  }
  for (const char* code : {"0.0\"s\"", "0%", "#,##0.00;[Red]-#,##0.00"}) {
    EXPECT_EQ(xlsx::format_of_code(code), xlsx::NumberFormat::decimal) << code;
  }
  for (const unsigned id : {14U, 22U, 27U, 36U, 45U, 47U, 58U, 81U})
    EXPECT_EQ(xlsx::built_in_format(id), xlsx::NumberFormat::date);
  for (const unsigned id : {0U, 13U, 37U, 48U, 49U, 59U})
    EXPECT_EQ(xlsx::built_in_format(id), xlsx::NumberFormat::plain);
  EXPECT_EQ(xlsx::date_text(1.25, true), "1904-01-02 06:00:00");
}

TEST_F(Workbook, cells_may_be_sparse_prefixed_or_out_of_order) {
  sheet =
      "<x:worksheet xmlns:x='http://purl.oclc.org/ooxml/spreadsheetml/main'><x:sheetData>"
      "<x:row r='900'><x:c r='AB900'><x:v>2</x:v></x:c><x:c r='AA900'><x:v>1</x:v></x:c></x:row>"
      "<x:row r='7'><x:c r='AA7' t='str'><x:v>state</x:v></x:c><x:c t='str'><x:v>to</x:v></x:c></x:row>"
      "</x:sheetData></x:worksheet>";
  swap_in(links, "schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet",
          "purl.oclc.org/ooxml/officeDocument/relationships/worksheet");
  EXPECT_EQ(rules(loaded()), Lines{"1;;;;2"});
  swap_in(sheet, "AB900", "AA900");
  EXPECT_EQ(blamed(loaded()), Lines{"error AA900"});
  swap_in(sheet, "AA900", "900");
  EXPECT_THAT(messages(loaded()), HasSubstr("'900' is no address"));
}

TEST_F(Workbook, a_part_is_found_by_any_spelling_of_its_path) {
  const std::string original = links;
  for (const char* target :
       {"/xl/worksheets/sheet1.xml", "../xl/./Worksheets/sheet%31.xml", "worksheets\\sheet1.xml"}) {
    links = original;
    swap_in(links, "worksheets/sheet1.xml", target);
    EXPECT_EQ(rules(loaded()), the_rule) << target;
  }
}

TEST_F(Workbook, a_merged_value_fills_its_first_column_in_rows_that_are_used) {
  const std::string data =
      sheet_data({{"# Boss"}, {}, {"state", "do", "", "to"}, {"A", "x", "", "B"}, {"covered", "y"}, {}, {"", "z"}});
  const auto result = with_sheet(data + merged({"A1:D2", "B3:C3", "A4:A1048576", "D4:XFD6"}));
  EXPECT_EQ(rules(result), (Lines{"A;;;x;B", "A;;;y;B", "A;;;z;"}));
  EXPECT_EQ(messages(result), "");
  EXPECT_EQ(blamed(with_sheet(data + merged({"A4:A6", "A5:B5"}))), Lines{"error A5"});
}

TEST_F(Workbook, a_name_merged_across_a_table_is_a_title_unless_a_row_needs_it) {
  const auto result = with_sheet(
      sheet_data({{"state", "to"}, {"Movement"}, {"A", "Dead"}, {"Dig"}, {"", "A"}, {"Dead"}, {"The end (so far)"}}) +
      merged({"A2:B2", "A4:B4", "A6:B6", "A7:F7"}));
  EXPECT_EQ(rules(result), (Lines{"A;;;;Dead", "Dig;;;;", ";;;;A", "Dead;;;;"}));
  EXPECT_EQ(messages(result), "");
}

TEST_F(Workbook, a_value_merged_across_two_variables_gets_a_warning) {
  const std::string data = sheet_data({{"agent", "chart", "hp", "mp"}, {"bob", "boss", "5"}});
  EXPECT_EQ(blamed(with_sheet(data + merged({"C2:D2"}))), Lines{"warning C2"});
}

TEST(WorkbookMerges, agree_with_a_painted_sheet) {
  std::mt19937 random{7};
  const auto up_to = [&random](std::uint32_t most) { return static_cast<std::uint32_t>(random() % most) + 1; };
  for (int round = 0; round < 50; ++round) {
    std::vector<xlsx::Range> ranges;
    std::map<std::pair<std::uint32_t, std::uint32_t>, xlsx::Range> painted;
    for (int attempt = 0; attempt < 12; ++attempt) {
      xlsx::Range range{.top = up_to(9), .left = up_to(9)};
      range.bottom = range.top + up_to(4) - 1;
      range.right = range.left + up_to(4) - 1;
      auto with = painted;
      bool fits = true;
      for (auto row = range.top; row <= range.bottom; ++row) {
        for (auto column = range.left; column <= range.right; ++column)
          fits &= with.insert({{row, column}, range}).second;
      }
      if (!fits) continue;
      painted = with;
      ranges.push_back(range);
    }
    xlsx::Merges merges{ranges};
    for (std::uint32_t row = 1; row < 14; row += up_to(3)) {
      ASSERT_FALSE(merges.move_to(row));
      for (std::uint32_t column = 1; column < 14; ++column) {
        const xlsx::Range* found = merges.range_at(column);
        ASSERT_EQ(found != nullptr ? *found : xlsx::Range{}, (painted[{row, column}]));
      }
    }
  }
}

TEST_F(Workbook, hidden_sheets_chart_sheets_and_sheets_with_no_table_are_skipped) {
  Parts all = workbook_of({{"a", one_rule("A")},
                           {"blank", ""},
                           {"lists", sheet_data({{"sword"}})},
                           {"old", one_rule("B")},
                           {"plot", one_rule("C")},
                           {"readme", sheet_data({{"Ask Ann"}, {"<c t='e'><v>#N/A</v></c>"}})}});
  swap_in(all["xl/workbook.xml"], "'lists'", "'lists' state='veryHidden'");
  swap_in(all["xl/workbook.xml"], "'old'", "'old' state='hidden'");
  swap_in(all["xl/_rels/workbook.xml.rels"], "worksheet' Target='worksheets/sheet5",
          "chartsheet' Target='worksheets/sheet5");
  const auto result = load(write("game.xlsx", zipped(all)));
  EXPECT_EQ(rules(result), the_rule);
  EXPECT_THAT(messages(result), HasSubstr("game.xlsx[old]: warning: this sheet is hidden"));
  EXPECT_THAT(messages(result), testing::Not(HasSubstr("[lists]")));
}

TEST_F(Workbook, sheets_are_read_in_name_order_across_a_folder) {
  write("z.XLSM", zipped(workbook_of({{"a", one_rule("1")}, {"C.2", one_rule("3")}})));
  write("b.csv", "state,to\n2,Z\n");
  write("a.xlsx", zipped(workbook_of({{"d", one_rule("4")}})));
  write("~$a.xlsx", "lock");
  const auto result = load(folder);
  ASSERT_EQ(rules(result), (Lines{"1;;;;Z", "2;;;;Z", "3;;;;Z", "4;;;;Z"}));
  EXPECT_EQ(detail::tables_of(result.value()).charts[2].name.text, "C.2");
  write("D.csv", "state,to\n2,Z\n");
  EXPECT_THAT(messages(load(folder)), HasSubstr("there is already a chart"));
}

TEST_F(Workbook, other_kinds_are_told_what_to_save_as) {
  const std::string compound = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
  const std::string open_document = zipped({{"mimetype", ""}, {"content.xml", ""}});
  for (const char* name : {"a.xlsx", "a.xls", "a.csv"}) {
    EXPECT_THAT(refusal(compound, name), AllOf(HasSubstr(".xls "), HasSubstr("save it as .xlsx")));
  }
  for (const char* name : {"a.xlsx", "a.ods", "a.csv"}) {
    EXPECT_THAT(refusal(open_document, name), AllOf(HasSubstr(".ods"), HasSubstr("save it as .xlsx")));
  }
  EXPECT_THAT(refusal(compound + "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0"s), HasSubstr("no password"));
  EXPECT_THAT(refusal("state,to\nA,B\n"), HasSubstr("name it .csv"));
  EXPECT_THAT(refusal(zipped(parts), "a.csv"), HasSubstr("name it .xlsx"));
  swap_in(parts["_rels/.rels"], "workbook.xml", "workbook.bin");
  EXPECT_THAT(refusal(zipped(parts)), HasSubstr(".xlsb"));
}

TEST_F(Workbook, damage_is_refused) {
  std::string bytes = zipped(parts);
  for (std::size_t size = 0; size < bytes.size(); size += 97) {
    EXPECT_THAT(refusal(bytes.substr(0, size)), HasSubstr("game.xlsx: error"));
  }
  swap_in(bytes, "<t>Z", "<t>Y");
  EXPECT_THAT(refusal(bytes), HasSubstr("cannot be unpacked"));
  EXPECT_THAT(messages(with_sheet("<sheetData>")), HasSubstr("not well-formed"));
  parts.erase("xl/worksheets/sheet1.xml");
  EXPECT_THAT(messages(loaded()), HasSubstr("'boss' cannot be found"));
}

TEST_F(Workbook, no_entity_is_expanded) {
  sheet = "<!DOCTYPE worksheet [<!ENTITY e 'A'>]><worksheet>" + one_rule("&e;") + "</worksheet>";
  EXPECT_THAT(messages(loaded()), AllOf(HasSubstr("error"), HasSubstr("DOCTYPE")));
}

TEST_F(Workbook, shared_strings_and_merges_cannot_multiply_past_the_limit) {
  const std::string long_text(32'000, 'x');
  parts["xl/sharedStrings.xml"] = "<sst><si><t>" + long_text + "</t></si></sst>";
  std::vector<Lines> rows(2'200, {"", "<c t='s'><v>0</v></c>"});
  EXPECT_THAT(messages(with_sheet(sheet_data(rows))), HasSubstr("too much text"));
  std::fill(rows.begin() + 1, rows.end(), Lines{"a"});
  EXPECT_THAT(messages(with_sheet(sheet_data(rows) + merged({"B1:B9999"}))), HasSubstr("too much text"));
}

TEST_F(Workbook, a_watcher_gives_an_edit_soon_and_waits_for_half_a_file) {
  write("game.xlsx", zipped(workbook_of({{"boss", one_rule("Longer")}})));
  Watcher watcher{folder};
  Watcher::Clock::time_point now;
  const auto within_a_second = [&] {
    for (const auto end = now + 1s; now < end; now += 50ms) {
      if (const auto result = watcher.poll(now)) return rules(*result);
    }
    return Lines{};
  };
  write("game.xlsx", zipped(parts).substr(0, 500));
  EXPECT_EQ(within_a_second(), Lines{});
  write("game.xlsx", zipped(parts));
  EXPECT_EQ(within_a_second(), the_rule);
}

}  // namespace
}  // namespace stance::reading

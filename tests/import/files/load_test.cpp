#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#if __has_include(<unistd.h>)
#include <sys/stat.h>
#endif

#include "../tables/reading.hpp"
#include "base/limits.hpp"
#include "import/files/folder.hpp"
#include "stance/files.hpp"

namespace stance::reading {
namespace {

using testing::HasSubstr;

class Load : public InFolder {
 protected:
  Result<Draft> markdown(std::string_view text) const { return load(write("a.md", text)); }
};

const std::string table = "| state | to |\n|---|---|\n| A | B |\n";

TEST_F(Load, a_folder_is_read_in_name_order_without_its_clutter) {
  write("C.CSV", "state,to\n3\n");
  write("b.tsv", "state\tto\n2\n");
  write("a.md", table);
  for (const char* clutter : {".hidden.csv", "~$b.csv", ".~lock.b.csv#", "b.csv~", "art.png"}) write(clutter, "\"");
  write("README.md", "# Caf\xE9\n\n| key | use |\n|-|-|\n| W | walk |\n");
  fs::create_directory(folder / "old.csv");
  const auto result = load(folder);
  EXPECT_EQ(rules(result), (Lines{"A;;;;B", "2;;;;", "3;;;;"}));
  EXPECT_EQ(messages(result), "");
}

TEST_F(Load, errors_name_files_as_the_path_was_given) {
  write("a.csv", "state,to,to\n");
  EXPECT_EQ(load(folder / ".").diagnostics().at(0).file, (folder / "." / "a.csv").string());
}

TEST_F(Load, paths_that_cannot_be_read_say_why) {
  EXPECT_THAT(messages(load(folder / "gone.csv")), HasSubstr("no such file"));
  EXPECT_THAT(messages(load(write("a.png", ""))), HasSubstr("error: cannot read this kind of file"));
  write("a.ods", "");
  EXPECT_THAT(messages(load(folder)), HasSubstr("warning: this workbook is ignored"));
  fs::resize_file(write("huge.csv", ""), detail::limits::file_bytes + 1);
  EXPECT_THAT(messages(load(folder / "huge.csv")), HasSubstr("the limit is 32 MiB"));
}

#if __has_include(<unistd.h>)
TEST_F(Load, a_backslash_is_part_of_a_name) {
  EXPECT_EQ(detail::tables_of(load(write("a\\b.csv", "state,to\nA\n")).value()).charts.at(0).name.text, "a\\b");
}

TEST_F(Load, a_pipe_or_broken_link_is_refused_without_waiting) {
  ASSERT_EQ(mkfifo((folder / "pipe.csv").c_str(), 0600), 0);
  fs::create_symlink("gone", folder / "link.csv");
  EXPECT_THAT(messages(load(folder / "pipe.csv")), HasSubstr("not an ordinary file"));
  EXPECT_EQ(load(folder).diagnostics().size(), 2U);
}
#endif

TEST_F(Load, markdown_cells_are_their_source_text) {
  for (const std::string cell :
       {"a * b * c", "*", "<>", "a && b", "_x_", "a\\n\\*", "`x`", "[]()", "<b>", "&lt;", "-1"}) {
    EXPECT_EQ(rules(markdown("|state|if|\n|:-|-:|\n|" + cell + "||\n||" + cell + "|\n")),
              (Lines{cell + ";;;;", ";;" + cell + ";;"}));
  }
  EXPECT_EQ(rules(markdown("|state|if|\n|:-|-:|\n|-||\n||-|\n")), (Lines{"-;;;;", ";;;;"}));
  EXPECT_EQ(rules(markdown("state | if\n--- | ---\nA | a \\|\\| b\n")), Lines{"A;;a || b;;"});
}

TEST_F(Load, markdown_marks_never_quietly_rename_a_state) {
  EXPECT_EQ(rules(markdown(table + "| \\* | A |\n")), (Lines{"A;;;;B", "*;;;;A"}));
  EXPECT_EQ(blamed(markdown("|note|state|to|\n|-|-|-|\n|`x`|`*`|\n||**A**|\n||a\\_b|\n||*|\n||a_b|\n")),
            (Lines{"warning B3", "warning B4", "warning B5"}));
  EXPECT_EQ(blamed(markdown("|state|to|\n|-|-|\n|A, **B**|\n|A,<br>B|\n|A, \\*|\n|A, B|\n|*, A|\n")),
            (Lines{"warning A3", "warning A4", "warning A5"}));
}

TEST_F(Load, markdown_reads_the_headers_of_other_tools_but_not_those_of_prose) {
  EXPECT_EQ(rules(markdown("|Origin|Destination|\n|-|-|\n|x|y|\n\n|State|Input|Result|\n|-|-|-|\n|x|y|z|\n\n"
                           "|Present State|Input|New State|\n|-|-|-|\n|A|Go|B|\n")),
            Lines{"A;Go;;;B"});
}

TEST_F(Load, a_matrix_in_a_folder_is_called_one) {
  write("a.md", table);
  write("door.csv", "The door\n,Push,Pull\nShut,Open,\nOpen,,Shut\n");
  EXPECT_THAT(messages(load(folder)), testing::HasSubstr("this file is skipped: this looks like a matrix"));
}

TEST_F(Load, a_markdown_cell_is_placed_by_line) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const auto result = markdown("\xEF\xBB\xBF# T" + end + end + "|state|to|" + end + "|-|-|" + end + "|A|B|");
    const detail::Place place = detail::tables_of(result.value()).charts.at(0).rules.at(0).target.place;
    EXPECT_EQ(place.row, 5U);
    EXPECT_EQ(place.column, 2U);
  }
}

TEST_F(Load, markdown_tables_may_stand_in_quotes_and_lists) {
  EXPECT_EQ(rules(markdown("> |state|to|\n> |-|-|\n> |A|B|\n\n- |state|to|\n  |-|-|\n  |C|D|\n")),
            (Lines{"A;;;;B", "C;;;;D"}));
}

TEST_F(Load, prose_fences_comments_and_other_tables_are_ignored) {
  const auto result = markdown("Write `| state | to |`, a | b.\n\n```md\n" + table + "```\n<!--\n" + table +
                               "end -->\n\n" + table + "\n| state | meaning |\n|-|-|\n| X | Y | Z |\n");
  EXPECT_EQ(rules(result), Lines{"A;;;;B"});
  EXPECT_EQ(messages(result), "");
}

TEST_F(Load, a_markdown_row_is_never_cut) {
  EXPECT_EQ(blamed(markdown(table + "| A | x || y |\n| A | B | |\n")), (Lines{"error C4", "error C5"}));
}

TEST_F(Load, what_markdown_does_not_see_as_a_table_is_reported) {
  EXPECT_EQ(blamed(markdown("| state | to |\n| A | B |\n")), Lines{"error 1"});
  EXPECT_EQ(blamed(markdown("    | state | to |\n    |-|-|\n")), Lines{"error 1"});
  EXPECT_EQ(blamed(markdown("<details>\n" + table)), Lines{"error 2"});
  EXPECT_EQ(blamed(markdown(table + "\n| C | D |\n")), Lines{"error 5"});
  EXPECT_EQ(blamed(markdown(table + "* | D\n")), Lines{"error 4"});
  EXPECT_EQ(blamed(markdown("| a | b |\n|-|-|\n" + table)), Lines{"error 3"});
  EXPECT_EQ(blamed(markdown("| **state** | to |\n|-|-|\n")), Lines{"error A1"});
  EXPECT_EQ(blamed(markdown(table + "Some prose.\n")), Lines{"warning 4"});
  EXPECT_EQ(blamed(markdown(table + "\n" + '\0')), Lines{"error 5"});
}

}  // namespace
}  // namespace stance::reading

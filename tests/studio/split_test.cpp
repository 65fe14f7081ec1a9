#include <gmock/gmock.h>

#include <random>

#include "base/text.hpp"
#include "import/files/encoding.hpp"
#include "import/files/markdown.hpp"
#include "import/tables/csv.hpp"
#include "support/random_world.hpp"

namespace stance::detail {
namespace {

using testing::ElementsAre;

std::string joined_again(const SplitSheet& sheet) {
  std::string text{sheet.before};
  for (const SplitRow& row : sheet.rows) {
    text += row.before;
    for (const std::string_view& cell : row.raw) text.append(&cell == row.raw.data() ? 0 : 1, sheet.separator) += cell;
    text += row.after;
  }
  return text;
}

std::string random_pieces(std::uint32_t seed, std::string text, const std::vector<std::string>& pieces) {
  std::mt19937 random{seed};
  for (int count = 0; count < 40; ++count) text += pieces[random() % pieces.size()];
  return text;
}

// Where the reader finds no error, the editor must show the very cells that it reads.
void expect_cells_of_reader(const SplitSheet& sheet, const std::string& text, TextFormat format) {
  ImportContext context;
  Grid grid{nullptr, context};
  format(text, grid);
  if (context.diagnostics.failed()) return;
  for (const GridRow& row : grid.rows()) {
    for (const GridCell& cell : row.cells)
      EXPECT_EQ(trim(sheet.rows.at(row.number - 1).cells.at(cell.column - 1)), cell.text) << text;
  }
}

TEST(SplitSheet, separated_text_keeps_every_byte_and_has_the_readers_cells) {
  for (std::uint32_t seed = 0; seed < test::seeds_to_try(2000); ++seed) {
    const std::string text = random_pieces(seed, seed % 3 == 0 ? "sep=;\r\nstate;on;to\n" : "state,on,to\n",
                                           {"a", "é", ",", ";", " ", "\n", "\r\n", "\"b\"", ",\"c\nd\",", "\"\""});
    const SplitSheet sheet = split_separated(text, ',');
    ASSERT_EQ(joined_again(sheet), text);
    expect_cells_of_reader(sheet, text, read_csv);
  }
}

TEST(SplitSheet, markdown_keeps_every_byte_and_has_the_readers_cells) {
  for (std::uint32_t seed = 0; seed < test::seeds_to_try(2000); ++seed) {
    const std::string text = random_pieces(seed, "# Title\r\n\n| state | on | to |\n|--|--|--|\n",
                                           {"a", "b", "|", "| ", "\\|", "\\*", " ", "|\n|", "\r\n", "> "});
    const SplitSheet sheet = split_markdown(text);
    ASSERT_EQ(joined_again(sheet), text);
    ASSERT_EQ(sheet.rows[3].kind, SplitRow::Kind::dashes);
    expect_cells_of_reader(sheet, text, read_markdown);
  }
}

TEST(SplitSheet, pasted_cells_keep_their_quotes_and_line_breaks) {
  const SplitSheet sheet = split_at('\t', "\"one\r\ntwo\"\tsay \"Hi\"\t\"Hi\" he said\r\na,b\t\"open");
  EXPECT_THAT(sheet.rows.at(0).cells, ElementsAre("one\ntwo", "say \"Hi\"", "\"Hi\" he said"));
  EXPECT_THAT(sheet.rows.at(1).cells, ElementsAre("a,b", "\"open"));
}

TEST(EncodeLike, an_edit_keeps_the_encoding_and_its_mark) {
  using namespace std::string_literals;
  EXPECT_EQ(encode_like("é", ""), "é");
  EXPECT_EQ(encode_like("é", "\xEF\xBB\xBFx"), "\xEF\xBB\xBFé");
  EXPECT_EQ(encode_like("é", "\xFF\xFEx\0"s), "\xFF\xFE\xE9\0"s);
  EXPECT_EQ(encode_like("巡逻,x", "\xD1\xB2\xC2\xDF", "gbk"), "\xD1\xB2\xC2\xDF,x");
  EXPECT_EQ(encode_like("巡", "caf\xE9", "windows-1252"), std::nullopt);
}

}  // namespace
}  // namespace stance::detail

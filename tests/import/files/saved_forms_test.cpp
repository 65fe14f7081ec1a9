// Encodings, and every form of a sheet in combination.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <iconv.h>

#include <array>
#include <random>

#include "../tables/reading.hpp"
#include "import/files/encoding.hpp"
#include "import/files/folder.hpp"
#include "import/files/load.hpp"
#include "stance/files.hpp"

namespace stance::reading {
namespace {

using testing::HasSubstr;

class SavedForms : public InFolder {};

std::string encoded(std::string text, const char* encoding) {
  iconv_t converter = iconv_open(encoding, "UTF-8");
  std::string bytes(text.size() * 2 + 2, '\0');
  char* from = text.data();
  char* to = bytes.data();
  std::size_t left = text.size();
  std::size_t room = bytes.size();
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  EXPECT_EQ(left, 0U) << encoding << " cannot hold " << from;
  return bytes.substr(0, bytes.size() - room);
}

TEST(Encodings, a_few_characters_are_enough_to_tell_them_apart) {
  const std::array<std::pair<const char*, Lines>, 3> samples{{
      {"GBK", {"好", "状态", "站住！", "巡逻", "嗯", "HP不足", "攻擊"}},
      {"CP932", {"敵", "待機", "はい", "ソ表\\能ポ|~", "攻撃", "HPが0"}},
      {"CP1252", {"é", "Größe", "It’s", "ação", "¿Qué?", "“Hi”", "Déjà vu", "a\u00A0b", "École", "Wait…", "süß"}},
  }};
  for (const auto& [encoding, words] : samples) {
    for (const std::string& word : words) {
      const detail::Decoded decoded = detail::decode(encoded("A," + word + ",B", encoding));
      EXPECT_EQ(decoded.text, "A," + word + ",B");
      EXPECT_THAT(decoded.warning, HasSubstr("guess"));
      EXPECT_EQ(detail::decode(word).text + detail::decode(word).warning, word);
    }
  }
}

TEST_F(SavedForms, a_named_encoding_settles_the_guess) {
  const fs::path file = write("a.csv", encoded("state,to\n表,\\", "CP932"));
  EXPECT_THAT(messages(load(file)), HasSubstr("warning: this file is not UTF-8, and is read as Shift-JIS"));
  EXPECT_EQ(messages(load(file, {.encoding = "Shift_JIS"})), "");
  EXPECT_EQ(rules(load(file, {.encoding = "Shift_JIS"})), Lines{"表;;;;\\"});
  EXPECT_EQ(blamed(load(file, {.encoding = "utf-8"})), Lines{"error A2"});
  EXPECT_THAT(messages(load(file, {.encoding = "klingon"})), HasSubstr("unknown encoding"));
  EXPECT_THAT(messages(load(write("a.csv", "state,to\n巡逻"), {.encoding = "gbk"})), HasSubstr("looks like UTF-8"));
}

TEST_F(SavedForms, damaged_text_is_refused_by_cell_and_not_taken_for_another_encoding) {
  EXPECT_EQ(blamed(load(write("a.csv", "state,to\nDéjà,\xE9t\n"))), Lines{"error B2"});
  EXPECT_THAT(blamed(load(write("a.csv", encoded("状态,目标\n巡逻,", "GBK") + "\xD1\n"))),
              testing::Contains("error B2"));
}

TEST_F(SavedForms, a_trail_byte_is_no_pipe) {
  EXPECT_EQ(rules(load(write("a.md", encoded("|state|to|\n|-|-|\n|ポーズ|表|\n", "CP932")))), Lines{"ポーズ;;;;表"});
}

TEST_F(SavedForms, files_with_no_table_are_skipped_in_a_folder) {
  write("a.txt", "state\tto\nA\tB\n");
  write("todo.txt", "\"Caf\xE9, later\n");
  write("README.md", "|state|meaning|event|meaning|\n|-|-|-|-|\n|1|idle|0|stop|\n");
  write("empty.csv", "# soon\n");
  EXPECT_EQ(messages(load(folder)), "");
  write("lines.csv", "key,french\n\"open");
  EXPECT_EQ(blamed(load(folder)), Lines{"warning "});
  EXPECT_EQ(rules(load(folder)), Lines{"A;;;;B"});
}

TEST_F(SavedForms, a_fault_in_one_cell_hides_no_compile_error) {
  const auto cells = [&](std::string_view text) {
    const auto file = write("a.csv", text);
    return blamed(Result<Draft>{detail::diagnose_world(file, {}, load(file).diagnostics())});
  };
  EXPECT_EQ(cells("constant,value\nN,\"1,500\"\nstate,if,to\nA,N > 1,Nowhere\n"), (Lines{"error B2", "error C4"}));
  EXPECT_EQ(cells("state,on,to\nA,Go,B\nC,\"Go\nB,Go,A\n"), Lines{"error B3"});
}

Lines kept_lines(const Result<Draft>& result) {
  Lines lines;
  for (const detail::ParsedRow& row : detail::tables_of(result.value()).parsed_sheets.at(0).rows) {
    lines.emplace_back(row.kind == detail::ParsedRow::Kind::comment ? "#" : "");
    for (const std::string& cell : row.cells) lines.back() += cell + ';';
  }
  return lines;
}

TEST_F(SavedForms, notes_are_kept_on_request) {
  const fs::path file =
      write("a.csv", "Title\n备注,常量,值,By\n,string,float\nx，y,N,25%,Ann,,far\n\nRules\nfrom,next\nA,B");
  EXPECT_TRUE(detail::tables_of(load(file).value()).parsed_sheets.empty());
  EXPECT_EQ(kept_lines(detail::load_with_notes(file)),
            (Lines{"#Title;", "constant;value;note;note: By;note;", "#string;float;", "N;0.25;x，y;Ann;far;", "#Rules;",
                   "state;to;", "A;B;"}));
  EXPECT_EQ(kept_lines(detail::load_with_notes(write("a.md", "Intro\n\n|from|to|\n|-|-|\n|A|B|\n\nEnd"))),
            (Lines{"#Intro;", "state;to;", "A;B;", "#End;"}));
}

// Saves one world with each form switched on or off by the dice. With no dice, it is the clean sheet.
class Designer {
 public:
  explicit Designer(std::mt19937* dice) : dice_(dice) {}

  std::string save() {
    if (roll(4) == 1) text_ += "sep=" + separator_ + line_end_;
    if (roll(2) == 1) text_ += "\"Guard, draft 3\"" + line_end_ + line_end_;
    std::array<void (Designer::*)(), 4> tables{&Designer::constants, &Designer::variables, &Designer::rules,
                                               &Designer::inputs};
    std::swap(tables[0], tables[roll(4)]);
    for (const auto write_table : tables) (this->*write_table)();
    constexpr std::array encodings{"UTF-8", "GBK", "UTF-16", "UTF-16BE"};
    return (encoding_ == 0 && roll(2) == 1 ? "\xEF\xBB\xBF" : "") + encoded(text_, encodings.at(encoding_));
  }

 private:
  std::size_t roll(std::size_t sides) { return dice_ == nullptr ? 0 : (*dice_)() % sides; }
  std::string pick(const Lines& forms) { return forms[roll(forms.size())]; }

  void constants() {
    header({pick({"constant", " CONSTANT ", "常量"}), pick({"value", "Value", "值"})});
    row({"ODDS", pick({"0.25", "25%", "0,25", "２５％"})});
    row({"MOST", pick({"30", "30.000000000000004"})});
  }

  void variables() {
    header({pick({"variable", "变量"}), pick({"type", "类型"}), pick({"start", "初始值"})});
    row({"x", "float", pick({"1.5", "1,5", "150%"})});
    row({"hp", "", ""});
  }

  void rules() {
    header({pick({"state", "From", "source", "状态"}), pick({"on", "Event", "trigger", "事件"}), pick({"if", "Guard"}),
            pick({"do", "Action", "动作"}), pick({"to", "Next", "target", "目标状态"})});
    row({"Guard", pick({"tick", "ｔｉｃｋ"}), pick({"hp < MOST", "hp\u3000＜ MOST"}), "", pick({"7", "7.0"})});
    row({"", "Trigger", "", pick({"say \"站住，“你”\"; f(1,2)", "say “站住，“你””； f（1，2）"}), "Dead"});
    row({"Dead", "", "", "", ""});
  }

  void inputs() {
    header({pick({"at", "时间"}), pick({"event", "事件"})});
    row({pick({"2", "2.0", "2,0"}), pick({"A+B", "A＋B"})});
  }

  void header(const Lines& cells) {
    if (dice_ == nullptr || roll(2) == 1) text_ += line_end_;
    if (roll(2) == 1) row({pick({"Next table", "Tuning", "第二部分"})});
    row(cells);
    if (roll(3) == 1) row(Lines(cells.size(), "string"));
  }

  void row(Lines cells) {
    cells.insert(cells.begin(), indent_, "");
    cells.resize(cells.size() + roll(3));
    if (roll(4) == 1) {
      cells.resize(indent_ + 8);
      cells.back() = pick({"ask about this", "why?", "待定？"});
    }
    for (const std::string& cell : cells) {
      const bool quote = cell.find_first_of(separator_ + '"') != std::string::npos || roll(4) == 1;
      if (&cell != cells.data()) text_ += separator_;
      if (quote) text_ += '"';
      for (const char letter : cell) text_.append(letter == '"' ? 2 : 1, letter);
      if (quote) text_ += '"';
    }
    text_ += line_end_;
  }

  std::mt19937* dice_;
  std::string separator_ = pick({",", ";", "\t"});
  std::string line_end_ = pick({"\n", "\r\n", "\r"});
  std::size_t indent_ = roll(3);
  std::size_t encoding_ = roll(4);
  std::string text_;
};

Lines contents(const Result<Draft>& result) {
  Lines lines = rules(result);
  if (!result) return lines;
  const detail::WorldDraft& world = detail::tables_of(result.value());
  const detail::Declarations& declared = world.charts.at(0).declarations;
  for (const auto& constant : declared.constants) lines.push_back(constant.name.text + '=' + constant.value.text);
  for (const auto& one : declared.variables)
    lines.push_back(one.name.text + ':' + one.type.text + '=' + one.start.text);
  for (const auto& input : world.inputs) lines.push_back(input.at.text + '@' + input.event.text);
  return lines;
}

TEST_F(SavedForms, any_combination_gives_the_clean_draft) {
  const Lines clean = contents(load(write("a.csv", Designer{nullptr}.save())));
  ASSERT_EQ(clean.size(), 8U);
  std::mt19937 dice{7};
  for (int round = 0; round < 300; ++round) {
    const std::string bytes = Designer{&dice}.save();
    const auto result = load(write(round % 2 == 0 ? "a.csv" : "a.txt", bytes));
    ASSERT_EQ(contents(result), clean) << detail::decode(bytes).text;
    for (const Diagnostic& warning : result.diagnostics())
      ASSERT_THAT(warning.message, HasSubstr("GBK")) << detail::decode(bytes).text;
  }
}

}  // namespace
}  // namespace stance::reading

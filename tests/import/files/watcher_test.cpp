#include <gmock/gmock.h>

#include "import/files/folder.hpp"
#include "import/tables/reading.hpp"
#include "stance/files.hpp"

namespace stance::reading {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string first = "state,to\nA,B\nB,C\nC,A\n";
const std::string second = "state,to\nA,C\nB,C\nC,A\n";
const Lines just_second{"A;;;;C B;;;;C C;;;;A "};

class Watch : public InFolder {
 protected:
  /// Polls once a frame. Gives the rules of each draft, or its errors.
  Lines wait(std::chrono::milliseconds length) {
    Lines given;
    for (const auto end = now + length; now < end; now += 16ms) {
      const auto result = watcher.poll(now);
      if (!result) continue;
      std::string& text = given.emplace_back(messages(*result));
      for (const std::string& rule : *result ? rules(*result) : Lines{}) text += rule + " ";
    }
    return given;
  }

  void write_keeping_time(const std::string& text) {
    const auto time = fs::last_write_time(sheet);
    write("a.csv", text);
    fs::last_write_time(sheet, time);
  }

  fs::path sheet = write("a.csv", first);
  Watcher watcher{folder};
  Watcher::Clock::time_point now;
};

TEST_F(Watch, an_edit_is_given_once_and_soon) {
  EXPECT_EQ(wait(5s), Lines{});
  write("a.csv", second);
  EXPECT_EQ(wait(150ms), Lines{});
  EXPECT_EQ(wait(1500ms), just_second);
  EXPECT_EQ(wait(5s), Lines{});
  write("a.csv", "state,to\nB,C\nC,A\n");
  EXPECT_EQ(wait(400ms), Lines{"B;;;;C C;;;;A "});
}

TEST_F(Watch, an_edit_before_the_first_poll_is_not_missed) {
  write("a.csv", second);
  EXPECT_EQ(wait(400ms), just_second);
}

TEST_F(Watch, touches_and_clutter_are_no_edits) {
  wait(1s);
  write("a.csv", first);
  fs::last_write_time(sheet, fs::last_write_time(sheet) + 1h);
  for (const char* clutter : {".a.csv.swp", "~$a.csv", ".~lock.a.csv#", "a.csv~", "a.csv.tmp", "4913"}) {
    write(clutter, "\"");
  }
  EXPECT_EQ(wait(5s), Lines{});
}

TEST_F(Watch, saving_by_renaming_or_by_deleting_first_is_one_edit) {
  for (const fs::path& watched : {folder, sheet}) {
    write("a.csv", first);
    watcher = Watcher{watched};
    fs::rename(sheet, folder / "a.csv~");
    EXPECT_EQ(wait(1500ms), Lines{});
    fs::rename(write("a.tmp", second), sheet);
    EXPECT_EQ(wait(5s), just_second);
  }
}

TEST_F(Watch, a_writer_that_stalls_at_any_byte_is_waited_for) {
  for (std::size_t cut = 0; cut < second.size(); ++cut) {
    write("a.csv", first);
    watcher = Watcher{folder};
    write("a.csv", second.substr(0, cut));
    EXPECT_EQ(wait(1500ms), Lines{}) << cut;
    write("a.csv", second);
    EXPECT_EQ(wait(500ms), just_second) << cut;
  }
}

TEST_F(Watch, a_file_that_keeps_growing_is_waited_for) {
  std::string text = first;
  for (int row = 0; row < 40; ++row) {
    write("a.csv", text += "C,B\n");
    EXPECT_EQ(wait(112ms), Lines{});
  }
  EXPECT_EQ(wait(5s).size(), 1U);
}

TEST_F(Watch, a_last_row_that_was_really_deleted_counts_in_the_end) {
  write("a.csv", "state,to\nA,B\n");
  EXPECT_EQ(wait(3s), Lines{"A;;;;B "});
}

TEST_F(Watch, a_sheet_that_stays_empty_is_an_error_until_it_is_saved_again) {
  write("a.csv", "");
  EXPECT_THAT(wait(10s), ElementsAre(HasSubstr("has become empty")));
  write("b.csv", "");
  EXPECT_THAT(wait(10s), ElementsAre(HasSubstr("a.csv")));
  fs::remove(folder / "b.csv");
  write("a.csv", second);
  EXPECT_EQ(wait(5s), just_second);
}

TEST_F(Watch, an_edit_that_keeps_size_and_time_is_noticed) {
  wait(10s);
  write_keeping_time(second);
  EXPECT_EQ(wait(2s), just_second);
}

TEST_F(Watch, a_large_file_is_read_again_while_its_time_is_young) {
  const std::string padding(100'000, '\n');
  write("a.csv", first + padding);
  EXPECT_EQ(wait(1800ms).size(), 1U);
  write_keeping_time(second + padding);
  EXPECT_EQ(wait(2s), just_second);
}

TEST_F(Watch, an_edit_just_before_loading_starts_the_wait_again) {
  write("a.csv", "state,to\nA,A\nB,C\nC,A\n");
  EXPECT_EQ(wait(150ms), Lines{});
  write_keeping_time(second);
  EXPECT_EQ(wait(5s), just_second);
}

TEST_F(Watch, sheets_come_and_go) {
  write("b.tsv", "state\tto\nX\tY\n");
  EXPECT_THAT(wait(1s), ElementsAre(HasSubstr("C;;;;A X;;;;Y")));
  fs::remove(sheet);
  EXPECT_EQ(wait(5s), Lines{"X;;;;Y "});
  fs::remove_all(folder);
  EXPECT_THAT(wait(5s), ElementsAre(HasSubstr("no such file")));
  fs::create_directory(folder);
  write("a.csv", second);
  EXPECT_EQ(wait(1s), just_second);
}

TEST_F(Watch, a_broken_edit_gives_its_errors_once_and_undoing_it_is_an_edit) {
  write("a.csv", first + "\"\n");
  EXPECT_THAT(wait(10s), ElementsAre(HasSubstr("error")));
  write("a.csv", first + "\"\n");
  EXPECT_EQ(wait(5s), Lines{});
  write("a.csv", first);
  EXPECT_EQ(wait(5s), Lines{"A;;;;B B;;;;C C;;;;A "});
}

}  // namespace
}  // namespace stance::reading

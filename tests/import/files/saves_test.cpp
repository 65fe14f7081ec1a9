#include <gmock/gmock.h>

#include "import/files/folder.hpp"
#include "import/files/replace.hpp"
#include "stance/files.hpp"
#include "stance/world.hpp"

namespace stance::reading {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class SaveFile : public InFolder {
 protected:
  static Save after(int ticks) {
    World world;
    world.load(read_sheets({{"a.csv", "state,on,to\nA,after 1s,B\nB\n"}}).value()).value();
    while (world.tick() < ticks) world.step();
    return world.save().value();
  }
  std::ptrdiff_t files() const { return std::distance(fs::recursive_directory_iterator{folder}, {}); }

  fs::path file = folder / "game.save";
};

TEST_F(SaveFile, is_replaced_whole_with_its_permissions_and_no_litter) {
  ASSERT_EQ(detail::check_replaceable(file), std::error_code{});
  EXPECT_EQ(files(), 0);
  ASSERT_TRUE(write_save(file, after(1)));
  const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, secret);
  fs::create_hard_link(file, folder / "old");

  ASSERT_EQ(detail::check_replaceable(file), std::error_code{});
  EXPECT_EQ(read_save(file).value().tick(), 1);
  ASSERT_TRUE(write_save(file, after(2)));
  EXPECT_EQ(read_save(file).value().bytes(), after(2).bytes());
  EXPECT_EQ(read_save(folder / "old").value().tick(), 1) << "the old file was written to";
  EXPECT_EQ(fs::status(file).permissions(), secret);
  EXPECT_EQ(files(), 2);
}

TEST_F(SaveFile, links_stay_links_even_to_a_file_that_is_not_there_yet) {
  fs::create_directory(folder / "slots");
  fs::create_symlink("slots/latest", file);
  fs::create_symlink("one", folder / "slots/latest");
  for (const int ticks : {1, 2}) {
    ASSERT_TRUE(write_save(file, after(ticks)));
    EXPECT_EQ(read_save(folder / "slots/one").value().tick(), ticks);
  }
  EXPECT_TRUE(fs::is_symlink(file) && fs::is_symlink(folder / "slots/latest"));
}

TEST_F(SaveFile, a_name_may_be_as_long_as_the_file_system_allows) {
  EXPECT_TRUE(write_save(folder / std::string(255, 'n'), after(0)));
}

TEST_F(SaveFile, paths_that_cannot_be_written_are_named_and_left_alone) {
  fs::create_symlink("loop", folder / "loop");
  for (const fs::path& path : {folder, folder / "missing/a", folder / "missing/", folder / "loop",
                               write("plain", "") / "a", folder / std::string(300, 'n'), fs::path{}}) {
    const auto names_it = AllOf(HasSubstr(path.string()), HasSubstr("cannot write"));
    EXPECT_NE(detail::check_replaceable(path), std::error_code{}) << path;
    EXPECT_THAT(to_string(write_save(path, after(0)).diagnostics()), names_it) << path;
  }
  EXPECT_EQ(files(), 2);
}

TEST_F(SaveFile, files_that_cannot_be_read_are_named) {
  const auto errors = [](const fs::path& path) { return to_string(read_save(path).diagnostics()); };
  EXPECT_THAT(errors(file), HasSubstr("game.save: error: no such file"));
  EXPECT_THAT(errors(folder), HasSubstr("folder"));
  EXPECT_THAT(errors(write("empty", "")), HasSubstr("empty: error"));
  EXPECT_THAT(errors(write("cut", after(0).bytes().substr(0, 30))), HasSubstr("cut: error"));
  fs::resize_file(write("huge", ""), (std::uintmax_t{4} << 30) + 1);
  EXPECT_THAT(errors(folder / "huge"), HasSubstr("too large"));
}

}  // namespace
}  // namespace stance::reading

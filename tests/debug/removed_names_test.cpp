// The names that removed agents keep in a log.
#include "debug/removed_names.hpp"

#include <gtest/gtest.h>

namespace stance::detail {
namespace {

std::string kept_name(const RemovedNames& names, std::uint32_t id) {
  return names.name_of({id}, "#" + std::to_string(id));
}

TEST(RemovedNames, ARowNeedsOneEntryInWhateverOrderItsAgentsGo) {
  RemovedNames names{2};
  for (std::uint32_t index = 1; index < 1000; index += 2) {
    names.add({index + 6}, "grunt#" + std::to_string(index + 1));
    names.add({index + 5}, "grunt#" + std::to_string(index));
  }
  EXPECT_EQ(kept_name(names, 5), "#5");
  EXPECT_EQ(kept_name(names, 6), "grunt#1");
  EXPECT_EQ(kept_name(names, 1005), "grunt#1000");
  EXPECT_EQ(kept_name(names, 1006), "#1006");
}

TEST(RemovedNames, PastTheLimitTheOldestNumberedAgentsAreForgotten) {
  RemovedNames names{2};
  names.add({1}, "boss");
  names.add({2}, "bat#1");
  names.add({3}, "rat#2");
  names.add({4}, "bat#2");
  EXPECT_EQ(kept_name(names, 1), "boss");
  EXPECT_EQ(kept_name(names, 2), "#2");
  EXPECT_EQ(kept_name(names, 3), "rat#2");
}

TEST(RemovedNames, AnIdThatIsGivenOutAgainGetsItsNewName) {
  RemovedNames names;
  for (std::uint32_t id = 1; id <= 3; ++id) names.add({id}, "bat#" + std::to_string(id));
  EXPECT_EQ(names.name_of({2}, "agent#007"), "agent#007");
  names.add({2}, "agent#007");
  EXPECT_EQ(kept_name(names, 1), "bat#1");
  EXPECT_EQ(kept_name(names, 2), "agent#007");
  EXPECT_EQ(kept_name(names, 3), "bat#3");
}

}  // namespace
}  // namespace stance::detail

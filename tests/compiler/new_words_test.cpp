// Sheets of release 0.1 may use the words that the language gained later. They must keep their meaning.
#include <gmock/gmock.h>

#include "support/play.hpp"

namespace stance::test {
namespace {

// In the texts, `@` stands for the word.
struct OldSheet {
  std::string_view rows;
  std::string_view trace;  // of tick 0
};

std::string with_word(std::string_view text, std::string_view word) {
  std::string result;
  for (const char letter : text) result += letter == '@' ? std::string{word} : std::string{letter};
  return result;
}

TEST(NewWords, are_still_free_as_names) {
  const std::initializer_list<OldSheet> sheets{
      {"A | enter | | @ = 2; @ += 1; @ -= (1); say \"{@}\"\n\nvariable | start\n@", "+A 2"},
      {"A | enter | | say \"{@ + 1}\"\n\nconstant | value\n@ | 4", "+A 5"},
      {"A | enter | v == @ | say \"{v}\"\n\nvariable | type\nv | @, other", "+A @"},
      {"A | enter | | v = @; say \"{v}\"\n\nvariable | type\nv | other, @", "+A @"},
      {"A | enter | | raise @ with 3\n| @ | | say \"{value}\"", "+A 3"},
      {"A | enter | | send @ to self\n| @ | | say \"got\"", "+A <@ got"},
      {"A | enter | | send Go to @ with @\n| Go | value == @ | say \"got\"\n\nagent | chart\n@ | hero\n\nevent | "
       "type\nGo | agent",
       "+A <Go got"},
      {"A | enter | | send Go to @ with 1\n| Go | sender == self | say \"got\"\n\nvariable | type | start\n@ | agent | "
       "self",
       "+A <Go got"},
      {"A | enter | | @(); @(1); @ (1, 2)", "+A @() @(1) @(1,2)"},
      {"@ | enter | in(@) | say \"in\"", "+@ in"},
      {"A | enter | | say \"{@}\"\n\nvariable | start\n@\n\nagent | chart | @\nbob | hero | 7", "+A 7"},
  };
  for (const std::string_view word : {"it", "count", "sum", "lowest", "highest", "pick", "spawn", "remove", "where",
                                      "shared", "alive", "group", "distance", "choose"}) {
    for (const OldSheet& sheet : sheets) {
      // The agents table has always had a column `count` of its own.
      if (word == "count" && sheet.rows.find("chart | @") != std::string_view::npos) continue;
      const std::string rows = with_word(sheet.rows, word);
      ASSERT_EQ(to_string(errors_in(hero(rows))), "") << rows;
      EXPECT_EQ(Play{rows}.start(), with_word(sheet.trace, word)) << rows;
    }
  }
}

TEST(NewWords, with_and_an_equals_sign_is_still_a_comparison) {
  const std::string rest =
      "\n| Flag | | say \"{value}\"\n\nvariable | start\na | 1\nb | 1\n\nevent | type\nFlag | bool";
  EXPECT_EQ(Play{"A | enter | | raise Flag with a = b" + rest}.start(), "+A true");
  EXPECT_EQ(Play{"A | enter | | raise Flag with a = 2 or b = min(1, 2)" + rest}.start(), "+A true");
  EXPECT_EQ(Play{"A | enter | | raise Flag with a = 1 and b = 2" + rest}.start(), "+A false");
  EXPECT_EQ(Play{"A" + rest}.send("Flag", "a = b"), "true");
}

TEST(NewWords, a_list_of_options_may_start_with_a_word_like_shared) {
  for (const std::string word : {"shared", "shard", "global", "shared_out"})
    EXPECT_EQ(Play{"A | enter | | say \"{v}\"\n\nvariable | type\nv | " + word + " , own"}.start(), "+A " + word);
}

}  // namespace
}  // namespace stance::test

// What to write in place of words that authors bring from other languages, or put into the wrong column.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace stance::detail {

/// How a word that is not known has been used.
enum class WordUse { value, function, after_group, after_value, target };

struct WordAdvice {
  WordUse use;
  std::string_view words;   // in lower case, with spaces between them
  std::string_view advice;  // `@` stands for the name of a group
};

inline constexpr std::array word_advice{
    WordAdvice{WordUse::value, "null nil nullptr undefined nobody nothing", "write 'none' for no agent"},
    WordAdvice{WordUse::value, "this me myself", "write 'self' for this agent"},
    WordAdvice{WordUse::value, "deltatime delta_time", "write 'dt' for the length of a tick"},
    WordAdvice{WordUse::function, "nearest closest", "write lowest(@, distance(x, y, it.x, it.y))"},
    WordAdvice{WordUse::function, "farthest furthest", "write highest(@, distance(x, y, it.x, it.y))"},
    WordAdvice{WordUse::function, "len length size", "to count the members of a group, write count(@)"},
    WordAdvice{WordUse::function, "any exists", "to ask whether a group has members, write count(@) > 0"},
    WordAdvice{WordUse::after_group, "count len length size", "to count its members, write count(@)"},
    WordAdvice{WordUse::after_value,
               "s sec secs second seconds ms millisecond milliseconds min mins minute minutes frame frames",
               "write a time as 1s, 1.5s, 250ms or 12 ticks"},
    WordAdvice{WordUse::target, "final initial parallel",
               "this word belongs in a 'kind' column, on a row of the state that it describes. If it is a new state, "
               "give it a row of its own"},
};

/// Returns the end of a message, such as "; write 'none' for no agent", or empty text if the word is not listed.
inline std::string advice_for_word(WordUse use, std::string_view word, std::string_view group = "enemies") {
  for (const WordAdvice& row : word_advice) {
    if (row.use != use) continue;
    for (const std::string_view listed : split(row.words, ' ')) {
      if (!same_name(listed, word)) continue;
      std::string text = "; " + std::string{row.advice};
      if (const std::size_t at = text.find('@'); at != std::string::npos) text.replace(at, 1, group);
      return text;
    }
  }
  return {};
}

}  // namespace stance::detail

// Where a row can lead, and the words of `to` that say so.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/text.hpp"

namespace stance::detail {

enum class Way : std::uint8_t { go, resume, resume_shallow, back, stay, route };

/// One choice of a `to` cell, as views into it.
struct WrittenChoice {
  Way way = Way::go;
  std::string_view path{};
  std::optional<std::string_view> weight{};

  bool names_state() const { return way != Way::back && way != Way::stay; }
};

/// `is_state(path)` tells a state called "shallow water" from a shallow resume.
WrittenChoice read_choice(std::string_view text, const auto& is_state) {
  const std::size_t colon = text.find(':');
  WrittenChoice choice{.path = trim(text.substr(0, colon))};
  if (colon != std::string_view::npos) choice.weight = trim(text.substr(colon + 1));
  const auto take = [&](std::string_view word) {
    if (!same_name(choice.path.substr(0, word.size()), word)) return false;
    choice.path = trim(choice.path.substr(word.size()));
    return true;
  };
  if (same_name(choice.path, "stay")) {
    choice.way = Way::stay;
  } else if (same_name(choice.path, "back")) {
    choice.way = Way::back;
  } else if (take("resume ")) {
    choice.way = !is_state(choice.path) && take("shallow ") ? Way::resume_shallow : Way::resume;
  }
  return choice;
}

}  // namespace stance::detail

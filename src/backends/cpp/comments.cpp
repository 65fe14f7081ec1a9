#include "backends/cpp/comments.hpp"

#include <algorithm>

#include "base/diagnostics.hpp"

namespace stance::detail {
namespace {

// The length in UTF-8 of a character that breaks a line or changes the direction of text, or else 0.
std::size_t control_length(std::string_view text) {
  const auto byte = [&](std::size_t index) {
    return index < text.size() ? static_cast<unsigned char>(text[index]) : 0;
  };
  const auto is_in = [&](std::size_t index, int low, int high) { return byte(index) >= low && byte(index) <= high; };
  if (byte(0) < ' ' || byte(0) == 0x7F) return 1;
  if (byte(0) == 0xC2 && is_in(1, 0x80, 0x9F)) return 2;
  const bool is_mark =
      byte(1) == 0x80 ? is_in(2, 0x8E, 0x8F) || is_in(2, 0xA8, 0xAE) : byte(1) == 0x81 && is_in(2, 0xA6, 0xA9);
  return byte(0) == 0xE2 && is_mark ? 3 : 0;
}

}  // namespace

std::string cpp_comment(std::string_view text) {
  std::string comment = "// ";
  while (!text.empty()) {
    const std::size_t control = control_length(text);
    if (text[0] == '?' && comment.back() == '?') comment += ' ';  // Two of them may start a trigraph.
    comment += control > 0 ? ' ' : text[0];
    text.remove_prefix(std::max<std::size_t>(control, 1));
  }
  while (comment.back() == ' ') comment.pop_back();
  // A backslash would join the next line, and so may the last byte of a character if the compiler assumes another
  // encoding.
  if (comment.back() == '\\' || static_cast<unsigned char>(comment.back()) > 0x7F) comment += " .";
  return comment + "\n";
}

std::string describe_row(const Program& program, const Rule& rule) {
  const RuleDraft& draft = program.draft_of(rule);
  Place place = draft.state.place;
  if (place.file != nullptr)
    place.file = std::make_shared<std::string>(place.file->substr(place.file->find_last_of("/\\") + 1));
  std::string text = place_text(place) + "  " + (rule.state == 0 ? "*" : program.tree[rule.state].path);
  for (const Cell* cell :
       {&draft.on, draft.guard.blank() ? &draft.condition : &draft.guard, &draft.action, &draft.target})
    text += cell->blank() ? " |" : " | " + cell->text;
  return text;
}

std::string describe_location(const Program& program, Location location) {
  if (location.base == Location::Base::uniform) return "the same for all agents";
  if (location.base == Location::Base::constant) return "a constant";
  const bool is_wide = location.base == Location::Base::wide;
  const auto slot = static_cast<Slot>(location.offset / (is_wide ? sizeof(Wide) : sizeof(Word)));
  if (is_wide) return slot == Schema::random_stream ? "the random stream" : "an entry time or a timer";
  if (slot < program.states[0].lanes.first) return program.schema.slots[slot].name;
  if (program.states[0].lanes.contains(slot)) return "an active state";
  const std::span<const SlotInfo> histories = program.schema.histories();
  return !histories.empty() && slot >= histories[0].slot ? "a history" : "the trail";
}

}  // namespace stance::detail

#include "frontend/notice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <span>

namespace duel {
namespace {

constexpr Colour good_colour = rgb(0x5CF29A);
constexpr Colour error_colour = rgb(0xFF7A6B);
constexpr float lasts_seconds = 6;
constexpr std::size_t most_changes = 5;
constexpr std::size_t most_shown = 3;  // diagnostics
constexpr std::size_t most_kept = 200;
constexpr float widest = 1000;

struct Line {
  std::string text;
  TextStyle style;
  float indent = 0;
  std::size_t mark_from = 0;  // the part to underline, in bytes
  std::size_t mark_length = 0;
};

bool is_error(const stance::Diagnostic& diagnostic) { return diagnostic.severity == stance::Severity::error; }

void add_lines(const stance::Diagnostic& diagnostic, std::vector<Line>& lines) {
  std::string place = std::filesystem::path{diagnostic.file}.filename().string();
  if (!diagnostic.cell.empty()) place += ":" + diagnostic.cell;
  if (!place.empty()) place += "   ";
  lines.push_back({place + diagnostic.message, {15, is_error(diagnostic) ? palette::paper : palette::amber}});
  if (!diagnostic.text.empty())
    lines.push_back({diagnostic.text, {15, palette::mist}, 20, diagnostic.offset, diagnostic.length});
}

// Turns the text into a single line, and shortens it to fit without cutting a character in two.
void fit(Canvas& canvas, Line& line) {
  constexpr std::size_t longest = 240;
  std::string& text = line.text;
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' '; }, ' ');
  bool cut = false;
  for (; text.size() > longest || line.indent + canvas.text_width(text, line.style) > widest; cut = true) {
    std::size_t end = std::min(text.size() - 4, longest);
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
    text.resize(end);
  }
  line.mark_from = std::min(line.mark_from, text.size());
  if (cut) text += "…";
}

// The panel is drawn in the sky, where it hides the least of the fight.
void draw_panel(Canvas& canvas, std::vector<Line> lines, Colour colour, float opacity) {
  constexpr float left = 36, top = 84, line_height = 21, padding = 16;
  float width = 0;
  for (Line& line : lines) {
    fit(canvas, line);
    width = std::max(width, line.indent + canvas.text_width(line.text, line.style));
  }
  const float height = line_height * static_cast<float>(lines.size()) + 16;
  canvas.rectangle({left, top, width + 2 * padding, height}, palette::night.faded(0.85F * opacity));
  canvas.rectangle({left, top, 4, height}, colour.faded(opacity));
  Vec2 pen{0, top + 2};
  for (Line& line : lines) {
    pen = {left + padding + line.indent, pen.y + line_height};
    line.style.colour = line.style.colour.faded(opacity);
    canvas.text(pen, line.text, line.style);
    const auto extent = [&](std::size_t from, std::size_t length) {
      return canvas.text_width(std::string_view{line.text}.substr(from, length), line.style);
    };
    if (line.mark_length == 0) continue;
    canvas.rectangle({pen.x + extent(0, line.mark_from), pen.y + 3, extent(line.mark_from, line.mark_length), 2},
                     colour.faded(opacity));
  }
}

}  // namespace

void Notice::show(const Edit& edit) {
  *this = {};
  refused_ = !edit.accepted;
  reloaded_ = edit.accepted;
  changes_ = edit.changes;
  for (const stance::Diagnostic& diagnostic : edit.diagnostics) report(diagnostic);
}

void Notice::report(const stance::Diagnostic& diagnostic) {
  const auto same = [&](const stance::Diagnostic& other) {
    return other.message == diagnostic.message && other.cell == diagnostic.cell && other.file == diagnostic.file;
  };
  if (diagnostics_.size() == most_kept || std::ranges::any_of(diagnostics_, same)) return;
  std::fputs(to_string(diagnostic).c_str(), stderr);
  diagnostics_.push_back(diagnostic);
  std::stable_partition(diagnostics_.begin(), diagnostics_.end(), is_error);
  age_ = 0;
}

void Notice::draw(Canvas& canvas) const {
  const bool faulty = std::ranges::any_of(diagnostics_, is_error);
  const float opacity = faulty ? 1 : ramp(lasts_seconds, lasts_seconds - 0.5F, age_);
  if (opacity <= 0 || (!reloaded_ && diagnostics_.empty())) return;

  const Colour colour = faulty ? error_colour : reloaded_ ? good_colour : palette::amber;
  const char* heading = refused_           ? "Not reloaded: the last good sheets keep running"
                        : faulty           ? "A sheet went wrong as it ran"
                        : !reloaded_       ? "Check the sheets"
                        : changes_.empty() ? "Reloaded: nothing differs"
                                           : "Reloaded";
  std::vector<Line> lines{{heading, {16, colour}}};
  const auto add_some = [&](const auto& items, std::size_t most, const auto& add) {
    std::ranges::for_each(std::span{items}.first(std::min(items.size(), most)), add);
    if (items.size() > most) lines.push_back({fmt::format("… and {} more", items.size() - most), {15, palette::mist}});
  };
  if (!faulty)
    add_some(changes_, most_changes, [&](const std::string& text) { lines.push_back({text, {15, palette::paper}}); });
  add_some(diagnostics_, most_shown, [&](const stance::Diagnostic& diagnostic) { add_lines(diagnostic, lines); });
  draw_panel(canvas, std::move(lines), colour, opacity);
}

}  // namespace duel

// Formats diagnostics for people, and reports failed asserts.
#include "stance/result.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "base/text.hpp"

namespace stance {
namespace {

std::atomic<AssertHandler> assert_handler{nullptr};

// Replaces control characters, so that a cell's text cannot move a terminal's cursor or start a new line.
std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const detail::CodePoint next = detail::first_code_point(text);
    const bool control = next.value < 0x20 || (next.value >= 0x7F && next.value < 0xA0);
    shown += !next.valid ? "?" : control ? " " : text.substr(0, next.bytes);
    text.remove_prefix(next.bytes);
  }
  return shown;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const detail::CodePoint next = detail::first_code_point(text);
    const auto within = [&](char32_t low, char32_t high) { return next.value >= low && next.value <= high; };
    const bool wide = within(0x1100, 0x115F) || within(0x2E80, 0xD7A3) || within(0xF900, 0xFAFF) ||
                      within(0xFF00, 0xFF60) || within(0x1F300, 0x3FFFD);
    width += wide ? 2 : within(0x300, 0x36F) ? 0 : 1;
    text.remove_prefix(next.bytes);
  }
  return width;
}

// Returns the line of the cell that holds the fault, shortened if it is long, and a second line that marks the fault.
std::string excerpt(std::string_view text, std::size_t offset, std::size_t length) {
  constexpr std::size_t margin = 50;
  const auto boundary = [&](std::size_t at) {
    while (at > 0 && at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80) --at;
    return at;
  };
  const std::size_t line_start = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  const std::size_t line_end = std::min(text.find('\n', offset), text.size());
  const std::size_t start = offset - line_start > margin ? boundary(offset - margin) : line_start;
  const std::size_t end = std::max(offset, boundary(std::min(line_end, offset + 2 * margin)));

  const std::string before = (start > line_start ? "..." : "") + printable(text.substr(start, offset - start));
  const std::string rest = printable(text.substr(offset, end - offset)) + (end < line_end ? "..." : "");
  const std::size_t marked = display_width(printable(text.substr(offset, std::min(length, end - offset))));
  return "    " + before + rest + "\n    " + std::string(display_width(before), ' ') + '^' +
         std::string(std::max<std::size_t>(marked, 1) - 1, '~') + '\n';
}

}  // namespace

AssertHandler set_assert_handler(AssertHandler handler) { return assert_handler.exchange(handler); }

std::string to_string(const Diagnostic& diagnostic) {
  std::string line = diagnostic.file;
  if (!diagnostic.cell.empty()) line += (line.empty() ? "" : ":") + diagnostic.cell;
  if (!line.empty()) line += ": ";
  line += diagnostic.severity == Severity::error ? "error: " : "warning: ";
  line = printable(line + diagnostic.message) + '\n';
  if (diagnostic.text.empty()) return line;
  return line + excerpt(diagnostic.text, std::min(diagnostic.offset, diagnostic.text.size()), diagnostic.length);
}

std::string to_string(const std::vector<Diagnostic>& diagnostics) {
  std::string all;
  for (const Diagnostic& diagnostic : diagnostics) all += to_string(diagnostic);
  return all;
}

Result<void>::operator bool() const {
  return std::none_of(diagnostics_.begin(), diagnostics_.end(),
                      [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

void detail::fail(const char* message) {
  if (const AssertHandler handler = assert_handler.load()) {
    handler(message);
  } else {
    std::fprintf(stderr, "stance: %s\n", message);
    std::fflush(stderr);  // Windows buffers it when it leads to a file
  }
  std::abort();
}

void detail::fail(const std::vector<Diagnostic>& diagnostics) {
  fail(("value() was called on a Result that holds errors:\n" + to_string(diagnostics)).c_str());
}

}  // namespace stance

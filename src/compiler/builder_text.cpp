// Writes C++ values as a sheet would.
#include "compiler/builder_text.hpp"

#include <array>
#include <charconv>
#include <utility>

#include "base/owned_events.hpp"
#include "base/text.hpp"

namespace stance::detail {
namespace {

Cell cell_at(std::string_view text, Line line) {
  return {std::string{trim(text)}, {std::make_shared<std::string>(line.file), line.number}};
}

std::string float_literal(double number) {
  std::array<char, 32> digits{};
  const std::string text{digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

}  // namespace

// NOLINTBEGIN(bugprone-unhandled-exception-at-new): running out of memory while building a chart ends the program.
Text::Text(std::string_view text, Line line) noexcept : content_(new Content{cell_at(text, line)}) {}
Text::Text(ErasedObject function, Native::Run run, Line line) noexcept
    : content_(new Content{cell_at({}, line), adopt(function, run)}) {}
Text::Text(const Text& other) noexcept : content_(new Content{other.content()}) {}
// NOLINTEND(bugprone-unhandled-exception-at-new)

Text::Text(const char* text, Line line) noexcept : Text(std::string_view{text}, line) {}
Text::Text(const std::string& text, Line line) noexcept : Text(std::string_view{text}, line) {}
Text::Text(double number, Line line) noexcept : Text(float_literal(number), line) {}
Text::Text(const Name& name, Line line) noexcept : Text(name.name(), line) {}
Text::Text(const EventSet& events, Line line) noexcept : Text(to_text({events.begin(), events.end()}), line) {}
Text::Text(std::initializer_list<Event> events, Line line) noexcept : Text(to_text(events), line) {}

Text& Text::operator=(const Text& other) noexcept {
  Text copy{other};
  std::swap(content_, copy.content_);
  return *this;
}

Text::~Text() { delete content_; }

Text::Content Text::content() const { return content_ == nullptr ? Content{} : *content_; }

}  // namespace stance::detail

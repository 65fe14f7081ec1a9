// Writes C++ values as a sheet would.
#include <array>
#include <charconv>

#include "chart/signal.hpp"
#include "stance/detail/script.hpp"

namespace stance::detail {

Text::Text() = default;
Text::Text(const char* text, Line line) : text_(text), line_(line) {}
Text::Text(std::string_view text, Line line) : text_(text), line_(line) {}
Text::Text(const std::string& text, Line line) : Text(std::string_view{text}, line) {}
Text::Text(const Name& name, Line line) : text_(name.name()), line_(line) {}
Text::Text(const EventSet& events, Line line) : text_(to_text({events.begin(), events.end()})), line_(line) {}
Text::Text(std::initializer_list<Event> events, Line line) : text_(to_text(events)), line_(line) {}

Text::Text(double number, Line line) : line_(line) {
  std::array<char, 32> digits{};
  text_.assign(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  if (text_.find_first_not_of("-0123456789") == std::string::npos) text_ += ".0";
}

Text::Text(const Text& other) = default;
Text& Text::operator=(const Text& other) = default;
Text::~Text() = default;

}  // namespace stance::detail

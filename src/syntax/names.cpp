#include "syntax/names.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "syntax/lexer.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return same_name(name, word); });
}

// Each error_in_ function returns a message, which is empty if nothing is wrong.

std::string error_in_length(std::string_view name, std::string_view what) {
  if (name.empty()) return std::string{what} + " needs a name";
  if (name.size() <= limits::name_bytes) return {};
  return "this name is too long: the limit is " + std::to_string(limits::name_bytes) + " bytes";
}

std::string cannot_name(std::string_view name, std::string_view what, std::string_view why) {
  return quoted(name) + " cannot name " + std::string{what} + ": " + std::string{why};
}

constexpr std::string_view reserved = "it is a word of the language; choose another name";

std::string error_in_name(std::string_view name, std::string_view what) {
  if (word_length(name) != name.size()) return cannot_name(name, what, "use only letters, digits and '_'");
  if (Lexer{name, false}.peek().kind == Token::Kind::number) return cannot_name(name, what, "it reads as a number");
  if (is_expression_word(name)) return cannot_name(name, what, reserved);
  return error_in_length(name, what);
}

std::string error_in_event(std::string_view name) {
  if (name.empty()) return "an event's name is missing here";
  for (std::string_view rest = name;;) {
    const std::size_t word = word_length(rest);
    if (word == rest.size() && word > 0) break;
    if (word == 0 || rest[word] != '.') {
      return cannot_name(name, "an event", "use only letters, digits and '_', with dots between the parts");
    }
    rest.remove_prefix(word + 1);
  }
  if (syntax::find_trigger(name) != nullptr || is_one_of(name, {"any", "done"})) {
    return cannot_name(name, "an event", reserved);
  }
  return error_in_length(name, "an event");
}

std::string error_in_state(std::string_view name) {
  if (name.find_first_of(",:()") != std::string_view::npos) {
    return cannot_name(name, "a state", "a state's name may not hold / , : ( or )");
  }
  if (name == "*") return "'*' is the global state, and cannot be part of a path";
  if (is_one_of(name, {"back", "stay"})) return cannot_name(name, "a state", reserved);
  if (same_name(name.substr(0, 7), "resume ")) {
    return cannot_name(name, "a state", "in 'to' it would read as the word 'resume'; choose another name");
  }
  return error_in_length(name, "a state");
}

bool report_if_error(std::string message, std::string_view name, const Cell& cell, Diagnostics& errors) {
  if (message.empty()) return true;
  errors.error(cell, name, std::move(message));
  return false;
}

}  // namespace

bool is_expression_word(std::string_view name) {
  return is_one_of(
      name, {"and", "or", "not", "true", "false", "none", "self", "all", "dt", "elapsed", "index", "sender", "value"});
}

bool check_name(std::string_view name, std::string_view what, const Cell& cell, Diagnostics& errors) {
  return report_if_error(error_in_name(name, what), name, cell, errors);
}

bool check_field_name(std::string_view name, const Cell& cell, Diagnostics& errors) {
  return is_expression_word(name) || check_name(name, "a field", cell, errors);
}

bool check_event_name(std::string_view name, const Cell& cell, Diagnostics& errors) {
  return report_if_error(error_in_event(name), name, cell, errors);
}

bool check_state_name(std::string_view name, const Cell& cell, Diagnostics& errors) {
  return report_if_error(error_in_state(name), name, cell, errors);
}

}  // namespace stance::detail

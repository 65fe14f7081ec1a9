// Recognizes typed actions that are about the whole world.
#include "world_actions.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "syntax/lexer.hpp"

namespace stance::cli {

bool is_shared_variable(const World& world, std::string_view name) {
  return std::ranges::any_of(world.variables(),
                             [&](const Variable& variable) { return detail::same_name(variable.name, name); });
}

bool acts_only_on_world(const World& world, std::string_view actions) {
  bool has_action = false;
  for (detail::Lexer lexer{actions, true}; lexer.peek().kind != detail::Token::Kind::end;) {
    const detail::Token first = lexer.take();
    if (first.ends_action()) continue;
    const detail::Token second = lexer.peek();
    const bool spawns = first.is("spawn") && second.kind == detail::Token::Kind::name;
    if (!spawns && !(second.text.ends_with('=') && is_shared_variable(world, first.text))) return false;
    has_action = true;
    while (!lexer.peek().ends_action()) lexer.take();
  }
  return has_action;
}

}  // namespace stance::cli

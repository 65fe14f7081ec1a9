// Lowers `raise`, `send` and `cancel`.
#include "compiler/actions.hpp"
#include "compiler/compile.hpp"

namespace stance::detail {

// The clauses may stand in any order, but they are worked out in the order `to`, `where`, `after`, `with`.
void ActionCompiler::mail(Op op, const syntax::Action& action) {
  const TypedEvents events = action.events.empty() ? TypedEvents{} : check_events(action.events, out_);
  MailTemplate letter{OwnedEvents{events.events}, events.type, out_.cell().place};
  Instruction instruction{.op = op};
  const syntax::Expression* to = clause(action, "to");
  if (const syntax::Expression* test = clause(action, "where")) {
    choose_readers(to, *test, letter);
  } else if (to != nullptr && expressions_.is_group(*to)) {
    letter.group = out_.agent_name(to->word);
  } else if (to != nullptr) {
    instruction.a = out_.convert(Type::agent, expressions_.compile(*to)).operand;
  } else if (op == Op::send) {
    instruction.a = out_.compute(Type::agent, {.op = Op::self}).operand;
  }
  if (const syntax::Expression* after = clause(action, "after")) instruction.b = expressions_.time(*after).operand;
  if (const syntax::Expression* with = clause(action, "with"); has_fields(letter.type)) {
    expressions_.fill_fields(with, letter);
  } else if (with != nullptr && expressions_.check_plain_value(with->text, events.events, letter.type)) {
    instruction.c = out_.convert(letter.type, expressions_.compile(*with)).operand;
  }
  instruction.item = append(out_.code().mail_templates, std::move(letter));
  out_.add(instruction);
}

// Both nodes are operands of one action, which lie in the order in which they were written. `group` may be null.
void ActionCompiler::choose_readers(const syntax::Expression* group, const syntax::Expression& test,
                                    MailTemplate& mail) {
  if (group == nullptr || group + 1 != &test) {
    out_.error(test.prefix, "'where' must directly follow the group, as in 'send Alarm to guards where it.hp > 0'");
    return;
  }
  out_.require_world(test.prefix, quoted(test.prefix));
  const std::string_view whole{group->text.data(), test.text.data() + test.text.size()};
  mail.readers = expressions_.query(Query::Kind::list, *group, &test, nullptr, whole);
  if (mail.readers != nullptr && mail.readers->loop) mail.looped_readers = std::move(mail.readers);
  if (mail.readers == nullptr) return;
  mail.group = mail.readers->group;
  mail.arguments = mail.readers->arguments;
}

}  // namespace stance::detail

#include "capi/payloads.hpp"

#include <algorithm>

#include "capi/hosted_world.hpp"
#include "runtime/message_fields.hpp"
#include "runtime/values.hpp"

namespace stance::capi {
namespace {

using detail::MessageFields;
using detail::Word;

detail::Type type_held_by(const Value& value) {
  using detail::Type;
  constexpr std::array<detail::Type, std::variant_size_v<Value>> types{Type::integer, Type::real, Type::boolean,
                                                                       Type::agent, Type::text};
  return types[value.index()];
}

class PayloadMaker {
 public:
  PayloadMaker(const Event& event, const HostedWorld& world)
      : event_(event), call_(*world.call), compiled_(world.runtime.drafts.back()->compiled) {}

  std::optional<Payload> make(const std::vector<Variable>& values) const {
    if (values.empty()) return Payload{};
    const detail::Type* listed = compiled_.world_names->type_of(event_);
    if (listed != nullptr && has_fields(*listed))
      return listed_fields(compiled_.world_names->fields_of(*listed), values);
    const bool is_untyped = listed == nullptr && has_scxml();
    if (values.size() > 1 || !values[0].name.empty())
      return is_untyped ? any_fields(values) : refuse(" has no fields; give it one value without a name");
    const detail::Type type = is_untyped          ? type_held_by(values[0].value)
                              : listed != nullptr ? *listed
                                                  : detail::Type::integer;
    const std::optional<Word> word = word_for(values[0].value, type, {});
    return word ? std::optional{to_payload(type, *word)} : std::nullopt;
  }

 private:
  // In SCXML, a message may carry any value and any fields.
  bool has_scxml() const {
    return std::any_of(compiled_.charts.begin(), compiled_.charts.end(),
                       [](const auto& chart) { return chart.program->has_exact_names; });
  }

  std::optional<Payload> refuse(const std::string& fault) const {
    call_.fail(STANCE_ERROR_ARGUMENT, "the event " + detail::quoted(event_.name()) + fault);
    return std::nullopt;
  }

  std::optional<Word> word_for(const Value& value, detail::Type type, std::string_view field) const {
    if (compiled_.charts.empty()) return 0;  // Nobody can read it.
    const detail::Program& any_chart = *compiled_.charts.front().program;
    const std::optional<Word> word = to_word(value, type, any_chart);
    if (!word)
      refuse((type == detail::Type::text ? " cannot carry text" : " carries " + any_chart.describe(type)) +
             (field.empty() ? "" : " in " + detail::quoted(field)) +
             (type == detail::Type::text ? "" : ", but was given " + describe(value)));
    return word;
  }

  std::optional<Payload> listed_fields(const detail::FieldList& list, const std::vector<Variable>& values) const {
    std::array<Word, detail::limits::message_fields> words{};
    for (const Variable& given : values) {
      const auto found = std::find_if(list.names.begin(), list.names.end(),
                                      [&](const std::string& name) { return detail::same_name(name, given.name); });
      if (given.name.empty())
        return refuse(" has fields, so each value needs a name, such as " + detail::quoted(list.names[0]));
      if (found == list.names.end())
        return refuse(" has no field " + detail::quoted(given.name) +
                      detail::Suggestion{given.name}.consider_all(list.names).text());
      const auto field = static_cast<std::size_t>(found - list.names.begin());
      const std::optional<Word> word = word_for(given.value, list.type(field), *found);
      if (!word) return std::nullopt;
      words[field] = *word;
    }
    return MessageFields::of(list.tags, words.data());
  }

  std::optional<Payload> any_fields(const std::vector<Variable>& values) const {
    if (values.size() > detail::limits::message_fields)
      return refuse(" has too many fields: the limit is " + std::to_string(detail::limits::message_fields));
    std::vector<Word> tags;
    std::vector<Word> words;
    for (const Variable& given : values) {
      if (given.name.empty()) return refuse(" has several values, so each needs a name");
      const std::optional<Word> word = word_for(given.value, type_held_by(given.value), given.name);
      if (!word) return std::nullopt;
      tags.push_back(field_tag(detail::field_key(given.name), type_held_by(given.value)));
      words.push_back(*word);
    }
    return MessageFields::of(tags, words.data());
  }

  const Event& event_;
  Call& call_;
  const detail::WorldProgram& compiled_;
};

// A message holds only the keys of its fields. The name is empty if neither the events table nor the chart has it.
std::string_view name_of_field(Word tag, const detail::Program& reader) {
  for (const detail::FieldList& list : reader.world_names->field_lists) {
    const auto found = std::find(list.tags.begin(), list.tags.end(), tag);
    if (found != list.tags.end()) return list.names[static_cast<std::size_t>(found - list.tags.begin())];
  }
  for (const detail::FieldUse& field : reader.code.fields) {
    if (field.key == (tag & ~detail::field_type_bits))
      return std::string_view{field.text}.substr(field.text.rfind('.') + 1);
  }
  return {};
}

}  // namespace

std::optional<Payload> payload_for(const Event& event, const std::vector<Variable>& values, const HostedWorld& world) {
  return PayloadMaker{event, world}.make(values);
}

void append_values(const Payload& payload, AgentId reader, HostedWorld& world, std::vector<stance_value>& values) {
  const auto append = [&](const auto& value) {
    if (value) values.push_back(to_c(*value, world.texts));
  };
  append(payload.get<std::int32_t>());
  append(payload.get<float>());
  append(payload.get<bool>());
  append(payload.get<AgentId>());
  const std::optional<MessageFields> fields = payload.get<MessageFields>();
  if (!fields) return;
  const detail::Program& program = *world.runtime.agents.agent(reader).program;
  for (std::size_t index = 0; index < fields->used_tags().size(); ++index) {
    const Word tag = fields->tags[index];
    const auto type = static_cast<detail::Type>(tag & detail::field_type_bits);
    if (type < detail::Type::integer || type > detail::Type::agent) continue;  // A save may hold anything.
    values.push_back(to_c(to_value(type, fields->values[index], program, program.code), world.texts));
    values.back().name = world.texts.keep(name_of_field(tag, program));
  }
}

}  // namespace stance::capi

#include "runtime/game_mistakes.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "runtime/message_fields.hpp"
#include "runtime/payload_types.hpp"

namespace stance::detail {

namespace {

void warn(Host& host, std::string message) { host.report(diagnose(Severity::warning, {}, {}, std::move(message))); }

// The type as which a sheet can read the payload. It is unknown for a struct, an enum or no payload.
Type readable_type(const Payload& payload) {
  if (payload.get<float>()) return Type::real;
  if (payload.get<bool>()) return Type::boolean;
  if (payload.get<AgentId>()) return Type::agent;
  return payload.get<std::int32_t>() || data_of(payload).whole != 0 ? Type::integer : Type::unknown;
}

template <class... Integers>
bool is_cut(const Payload& payload) {
  return ((payload.get<Integers>() && !std::in_range<std::int32_t>(*payload.get<Integers>())) || ...);
}

// A payload from a recording has no layout of its own, so the game's Codecs are asked too.
std::optional<Payload> fit_struct(const Program& program, const Event& event, Type wanted, const Payload& payload,
                                  Codecs codecs, Host& host) {
  const PayloadData& data = data_of(payload);
  if (!data.type) return std::nullopt;
  PayloadTypes listed{codecs};
  const StructLayout* layout = data.layout != nullptr ? &data.layout() : listed.find(data.type);
  const FieldList& list = program.world_names->fields_of(wanted);
  if (layout != nullptr) {
    if (const std::optional<MessageFields> fields = to_fields(data.bytes.data(), *layout, list.tags))
      return Payload{*fields};
  }
  if (!host.is_first(mix(key_of(event)) + reinterpret_cast<std::uintptr_t>(data.type.tag))) return std::nullopt;
  std::string fields;
  for (std::size_t field = 0; field < list.names.size(); ++field)
    fields += (field > 0 ? ", " : "") + quoted(list.names[field]) + " (" + program.describe(list.type(field)) + ")";
  std::string members;
  for (const Field& member : layout != nullptr ? layout->fields : std::vector<Field>{})
    members += member.name.empty() ? ""
                                   : (members.empty() ? "" : ", ") + quoted(member.name) + " (" +
                                         program.describe(member.chart_type()) + ")";
  host.report(diagnose(
      Severity::error, {}, {},
      "the game sent " + quoted(event.name()) + " with " +
          (members.empty() ? "a value that is not a struct with a stance::Codec" : "a struct that has " + members) +
          ", but the events table gives it " + fields +
          ", so rows read only zeros from it; the names and types must be the same, and an int must fit 32 bits"));
  return std::nullopt;
}

void check_value(const Program& program, const Event& event, Type wanted, const Payload& payload, Host& host) {
  const Type sent = readable_type(payload);
  if (sent != wanted && sent != Type::unknown && !(sent == Type::integer && wanted == Type::real)) {
    if (!host.is_first(mix(key_of(event)) + static_cast<std::uint64_t>(sent))) return;
    warn(host, "the game sent " + quoted(event.name()) + " with " + program.describe(sent) +
                   ", but the events table says that it carries " + program.describe(wanted) +
                   ", so rows read no value from it; send " + program.describe(wanted) + ", or change the table");
  } else if (is_cut<unsigned, long, unsigned long, long long, unsigned long long>(payload) &&
             host.is_first(mix(key_of(event)))) {
    warn(host,
         "the game sent " + quoted(event.name()) + " with a number that does not fit a chart's int, which has 32 bits");
  }
}

}  // namespace

void report_cut_integer(const Program& program, const Native& native, Host& host) {
  if (!host.is_first(reinterpret_cast<std::uintptr_t>(native.object.get()))) return;
  std::string subject;
  for (const SlotInfo& variable : program.variables()) {
    if (variable.getter.object == native.object) subject = "a value of " + quoted(variable.name);
  }
  for (const std::string& call : program.calls.names()) {
    if (program.calls.find(call)->function.object == native.object) subject = "an argument of " + quoted(call);
  }
  for (const CallDraft& function : program.source->bindings.functions) {
    if (function.function.object == native.object)
      subject = "an argument or the result of " + quoted(function.name.text);
  }
  warn(host, "in the chart " + quoted(program.name) + ": " + subject +
                 " was changed, because it does not fit both a chart's int, which has 32 bits and a sign, and the C++ "
                 "type that it is bound to; bind a function that converts it");
}

std::optional<Payload> check_message(const Program& program, std::span<const Event> events, const Payload& payload,
                                     Codecs codecs, Host& host) {
  const WorldNames& names = *program.world_names;
  std::optional<Payload> fitted;
  if (names.events.names().empty() && !names.events_are_listed) return fitted;
  // A game may pass on a chart's mail with fields, and the compiler has checked that.
  if (data_of(payload).type == type_id<MessageFields>()) return fitted;
  for (const Event& event : events) {
    if (const Type* type = names.type_of(event)) {
      if (&event != events.data()) continue;
      if (has_fields(*type)) {
        fitted = fit_struct(program, event, *type, payload, codecs, host);
      } else {
        check_value(program, event, *type, payload, host);
      }
    } else if (names.events_are_listed && host.is_first(key_of(event))) {
      const std::string name = event.name();
      warn(host,
           "the game sent " + quoted(name) + ", which is not in the events table" +
               Suggestion{name}.consider_all(names.events.names()).text("; add it there, or with Builder::event"));
    }
  }
  return fitted;
}

void check_payload_has_codec(std::span<const Event> events, const Payload& payload, Codecs codecs, Host& host) {
  const TypeId type = data_of(payload).type;
  if (codecs.empty() || !type || !host.is_first(reinterpret_cast<std::uintptr_t>(type.tag))) return;
  if (PayloadTypes{codecs}.find(type) != nullptr) return;
  warn(host,
       "a save will fail while " + quoted(to_text(events)) +
           " is on its way: give the type of its payload a stance::Codec, and list it in the options' 'payloads'");
}

}  // namespace stance::detail

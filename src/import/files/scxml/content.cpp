// Turns the action elements of SCXML, such as <assign>, <send> and <if>, into steps of a draft.
#include "import/files/scxml/content.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "base/decimal.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace stance::detail::scxml {
namespace {

using Kind = ContentDraft::Kind;

std::optional<float> seconds_in(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 5> units{
      {{"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}}};
  // A time has no exponent.
  const std::optional<ParsedDecimal> number = parse_decimal(text.substr(0, text.find_first_of("eE")));
  if (!number || number->value < 0 || number->value >= 1e15) return std::nullopt;
  const double count = number->value;
  const std::string_view unit = trim(text.substr(number->length));
  for (const auto& [name, seconds] : units) {
    if (unit == name) return static_cast<float>(count * seconds);
  }
  return unit.empty() && count == 0 ? std::optional{0.0F} : std::nullopt;
}

std::string describe_fields(const ContentDraft& step) {
  std::string text;
  for (const FieldDraft& field : step.fields) {
    const std::string name = field.name == event_data ? "" : field.name.substr(event_data.size() + 1) + " = ";
    text += (text.empty() ? " with " : ", ") + name + field.value.text;
  }
  return text;
}

std::string describe_step(const ContentDraft& step) {
  std::array<char, 32> digits{};
  std::string text;
  switch (step.kind) {
    case Kind::action: return step.cell.text;
    case Kind::raise: return "raise " + step.cell.text + describe_fields(step);
    case Kind::cancel: return "cancel #" + step.label;
    case Kind::when: return "if " + step.cell.text + " {";
    case Kind::otherwise: return "} else {";
    case Kind::end: return "}";
    case Kind::say:
      for (const ContentDraft::Piece& piece : step.speech)
        text += piece.is_expression ? "{" + piece.text + "}" : piece.text;
      return "say \"" + text + "\"";
    case Kind::send: break;
  }
  text.assign(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), step.seconds).ptr);
  return "send " + step.cell.text + (step.seconds > 0 ? " after " + text + "s" : "") + describe_fields(step) +
         (step.label.empty() ? "" : " #" + step.label);
}

class ContentReader {
 public:
  ContentReader(const Document& document, const DataModel& data, Translator& translator)
      : document_(document), errors_(document.errors()), data_(data), translator_(translator) {}

  std::vector<ContentDraft> read(Element block) && {
    warn_of_foreign(block);
    for (const Element child : children_of(block)) add(child, 0);
    return std::move(steps_);
  }

 private:
  // Among actions, an element of another namespace may be an action for another engine, so it gets a warning.
  void warn_of_foreign(Element block) const {
    for (const Element child : block.children()) {
      if (child.type() != pugi::node_element || !is_foreign(child)) continue;
      const std::string name = fold(child.name());
      const auto mentions = [&](std::string_view word) { return name.find(word) != std::string::npos; };
      if (mentions("editor") || mentions("metadata") || mentions("layout") || mentions("geometry")) continue;
      errors_.warning({{}, document_.place(child)}, quoted(child.name()) + " is not SCXML, and does nothing here");
    }
  }

  void add(Element element, std::size_t depth) {
    const std::string_view name = local_name(element);
    if (name == "if") return add_branches(element, depth + 1);
    if (name == "assign") {
      add_assignment(element);
    } else if (name == "log") {
      add_log(element);
    } else if (name == "send") {
      return add_send(element);
    } else if (name == "raise") {
      document_.check(element, {"event"});
      steps_.push_back({Kind::raise, event_of(element)});
    } else if (name == "cancel") {
      document_.check(element, {"sendid", "sendidexpr"});
      const Cell id = constant(element, "sendid");
      if (id.blank()) errors_.error(id.place, "<cancel> needs a 'sendid'");
      steps_.push_back({.kind = Kind::cancel, .cell = id, .label = id.text});
    } else {
      return document_.refuse(element);
    }
    for (const Element child : children_of(element)) document_.refuse(child);
  }

  void add_test(Element element) {
    document_.check(element, {"cond"});
    const Cell test = document_.attribute(element, "cond");
    if (test.blank()) return errors_.error(test.place, tag_of(element) + " needs a 'cond'");
    steps_.push_back({Kind::when, translator_.condition(test)});
  }

  void add_branches(Element element, std::size_t depth) {
    if (depth > limits::path_depth) {
      return errors_.error(document_.place(element),
                           "<if> nests too deep: the limit is " + std::to_string(limits::path_depth) + " levels");
    }
    warn_of_foreign(element);
    add_test(element);
    std::size_t tests = 1;
    bool has_else = false;
    for (const Element child : children_of(element)) {
      const std::string_view name = local_name(child);
      if (name != "elseif" && name != "else") {
        add(child, depth);
        continue;
      }
      if (std::exchange(has_else, name == "else"))
        errors_.error(document_.place(child), "<else> must be the last branch of its <if>");
      steps_.push_back({Kind::otherwise});
      name == "else" ? document_.check(child, {}, {"cond"}) : add_test(child);
      tests += name == "else" ? 0U : 1U;
      // In the standard, a branch follows its <elseif> or <else>. Some editors put the branch inside that element.
      for (const Element inner : children_of(child)) add(inner, depth);
    }
    steps_.insert(steps_.end(), tests, {Kind::end});
  }

  void add_assignment(Element element) {
    document_.check(element, {"location", "expr"});
    const Cell location = document_.attribute(element, "location");
    const Cell value = document_.attribute(element, "expr");
    const DataModel::Variable* data = data_.find(location.text);
    if (location.blank() || value.blank())
      return errors_.error(value.place, "<assign> needs a 'location' and an 'expr'");
    if (data == nullptr || data->is_field)
      return errors_.error(location, quoted(location.text) + " is not the id of a <data>");
    steps_.push_back({Kind::action, {location.text + " = " + translator_.value(value, data->type).text, value.place}});
  }

  void add_log(Element element) {
    document_.check(element, {"label", "expr"});
    const Cell label = document_.attribute(element, "label");
    const Cell value = document_.attribute(element, "expr");
    std::optional<std::vector<ContentDraft::Piece>> speech =
        value.blank() ? std::vector<ContentDraft::Piece>{} : translator_.speech(value);
    if (!speech || (label.blank() && value.blank())) return;
    if (!label.blank())
      speech->insert(speech->begin(), {label.text + (value.blank() ? "" : label.text.ends_with(':') ? " " : ": ")});
    steps_.push_back({Kind::say, value, std::move(*speech)});
  }

  void add_send(Element element) {
    document_.check(
        element,
        {"event", "eventexpr", "target", "targetexpr", "type", "typeexpr", "id", "delay", "delayexpr", "namelist"},
        {"idlocation"});
    const Cell type = constant(element, "type");
    const Cell target = constant(element, "target");
    const Cell delay = constant(element, "delay");
    const std::optional<float> seconds = delay.blank() ? 0.0F : seconds_in(delay.text);
    const bool is_internal = target.text == "#_internal";
    if (!type.blank() && type.text != "scxml" && type.text != "http://www.w3.org/TR/scxml/#SCXMLEventProcessor") {
      errors_.error(type, "Stance sends only through the SCXML event processor; leave out 'type'");
    }
    if (!target.blank() && !is_internal)
      errors_.error(target, "a chart in SCXML sends only to itself; leave out 'target', or write #_internal");
    if (!seconds) errors_.error(delay, "a delay is a number and its unit, such as 1.5s or 250ms");
    if (is_internal && seconds > 0)
      errors_.error(delay, "an event sent to #_internal cannot be delayed; leave out 'target'");
    // An event with no delay is in the queue at once, where <cancel> cannot reach it.
    const std::string label = seconds > 0 ? document_.attribute(element, "id").text : "";
    steps_.push_back({is_internal ? Kind::raise : Kind::send,
                      event_of(element),
                      {},
                      label,
                      seconds.value_or(0),
                      fields_of(element)});
  }

  void check_payload_element(Element element) const {
    if (local_name(element) == "content") return;
    if (local_name(element) != "param") return document_.refuse(element);
    document_.check(element, {"name", "expr", "location"});
    if (document_.attribute(element, "name").blank() ||
        document_.attribute(element, "expr").blank() == document_.attribute(element, "location").blank())
      errors_.error(document_.place(element), "<param> needs a 'name', and either an 'expr' or a 'location'");
  }

  std::vector<FieldDraft> fields_of(Element send) {
    for (const Element child : children_of(send)) check_payload_element(child);
    const std::vector<Parameter> parameters = parameters_of(send, document_);
    std::vector<FieldDraft> fields;
    for (const Parameter& parameter : parameters) {
      std::optional<FieldDraft> field = parameter.value.blank() ? std::nullopt : translator_.parameter(parameter);
      if (!field) continue;
      const Place& place = parameter.value.place;
      if (parameter.name == event_data && parameters.size() > 1) {
        errors_.error(place, "a <send> with <content> cannot have another <content>, a <param> or a 'namelist'");
      } else if (std::any_of(fields.begin(), fields.end(),
                             [&](const FieldDraft& other) { return other.name == parameter.name; })) {
        errors_.error(place, "this <send> gives " + quoted(parameter.name) + " twice");
      } else if (fields.size() == limits::message_fields) {
        errors_.error(place, "this <send> has too many values: the limit is " + std::to_string(limits::message_fields));
      } else {
        fields.push_back(std::move(*field));
      }
    }
    return fields;
  }

  // Returns the attribute `name`, or the attribute `name` + "expr" if that holds constant text.
  Cell constant(Element element, const std::string& name) const {
    Cell plain = document_.attribute(element, name.c_str());
    const Cell expression = document_.attribute(element, (name + "expr").c_str());
    if (expression.blank()) return plain;
    const ParseResult parsed = parse_expression(expression.text);
    if (!plain.blank()) {
      errors_.error(expression, "give " + quoted(name) + " or " + quoted(name + "expr") + ", not both");
    } else if (!parsed.error.empty() || parsed.expression.kind != Expression::Kind::text) {
      errors_.error(expression, "Stance reads " + quoted(name + "expr") + " only as constant text in quotes; write " +
                                    quoted(name) + " instead");
    } else {
      plain.text = trim(parsed.expression.text);
    }
    return plain;
  }

  Cell event_of(Element element) const {
    Cell event = constant(element, "event");
    const bool is_reported = event.blank() && !document_.attribute(element, "eventexpr").blank() && errors_.failed();
    if (!is_reported && (words_of(event.text).size() != 1 || event.text.size() > limits::name_bytes)) {
      errors_.error(event, tag_of(element) + " needs an 'event': one name, with no spaces");
    }
    warn_of_quotes(event, event.text, errors_);
    return event;
  }

  const Document& document_;
  Diagnostics& errors_;
  const DataModel& data_;
  Translator& translator_;
  std::vector<ContentDraft> steps_;
};

}  // namespace

void warn_of_quotes(const Cell& cell, std::string_view event, Diagnostics& errors) {
  if (event.find_first_of("'\"") == std::string_view::npos) return;
  std::string bare{event};
  std::erase_if(bare, [](char letter) { return letter == '\'' || letter == '"'; });
  errors.warning(cell, event,
                 "the quotes in " + std::string{event.substr(0, limits::name_bytes)} +
                     " are part of the event's name, so it is not the event " + quoted(bare) + "; remove them");
}

std::string describe(const std::vector<ContentDraft>& steps) {
  std::string text;
  for (const ContentDraft& step : steps) {
    const std::string next = describe_step(step);
    text += (text.empty() ? "" : text.ends_with('{') || next.starts_with('}') ? " " : "; ") + next;
  }
  return text;
}

std::vector<ContentDraft> read_content(Element block, const Document& document, const DataModel& data,
                                       Translator& translator) {
  return ContentReader{document, data, translator}.read(block);
}

}  // namespace stance::detail::scxml

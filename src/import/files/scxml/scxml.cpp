// Turns the states and transitions of an SCXML document into the rules of a chart.
#include "import/files/scxml/scxml.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/text.hpp"
#include "import/files/scxml/content.hpp"

namespace stance::detail {
namespace scxml {
namespace {

using Node = StateIndex::Node;

std::string listed(const std::vector<Cell>& targets) {
  std::string text;
  for (const Cell& target : targets) text += (text.empty() ? "" : " + ") + target.text;
  return text;
}

// `foo.*` and `foo.` mean `foo`. `*` means any event, and gives an empty prefix.
std::string prefix_of(std::string_view descriptor) {
  if (descriptor.ends_with(".*") || descriptor == "*") descriptor.remove_suffix(1);
  if (descriptor.ends_with('.')) descriptor.remove_suffix(1);
  return std::string{descriptor};
}

class StatechartReader {
 public:
  explicit StatechartReader(const Document& document) : document_(document), errors_(document.errors()) {}

  ChartDraft run(std::string_view name) && {
    const Element root = document_.root();
    chart_.name = {std::string{trim(name)}, document_.place(root)};
    if (const Cell binding = document_.attribute(root, "binding");
        !binding.blank() && binding.text != "early" && (binding.text != "late" || data_.has_state_data())) {
      errors_.error(binding, "Stance gives all data its value at the start; leave out 'binding'");
    }
    if (states_.all()[0].states.empty()) errors_.error(chart_.name.place, "<scxml> needs a state");
    for (const DataModel::Variable& data : data_.all()) {
      if (!data.is_field) add_variable(data);
    }
    for (const Node& node : states_.all()) {
      if (!errors_.full() && !node.is_history) read_state(node);
    }
    chart_.scxml = std::make_shared<ScxmlDraft>(std::move(statechart_));
    return std::move(chart_);
  }

 private:
  // With a blank type, a variable that the game binds takes the type of its binding.
  void add_variable(const DataModel::Variable& data) {
    const char* type = !data.start.blank() || data.type == Type::integer ? ""
                       : data.type == Type::real                         ? "float"
                                                                         : "bool";
    chart_.declarations.variables.push_back(
        {data.name,
         {type, data.name.place},
         data.start.blank() ? data.start : translator_.value(data.start, data.type)});
  }

  void read_state(const Node& state) {
    const std::string_view kind = local_name(state.element);
    const Place place = document_.place(state.element);
    if (kind == "scxml")
      document_.check(state.element, {"initial", "name", "version", "datamodel", "binding"}, {"src"});
    if (kind == "state") document_.check(state.element, {"id", "initial"}, {"src"});
    if (kind == "parallel" || kind == "final") document_.check(state.element, {"id"}, {"src"});
    const char* word = kind == "final" ? "final" : state.is_parallel && !state.states.empty() ? "parallel" : "";
    chart_.rules.push_back({{state.id.empty() ? "*" : state.path, place}, {word, place}});

    // A top-level final state is never left, and its <onexit> runs as the chart ends.
    const bool ends_chart = kind == "final" && state.parent == 0;
    const std::vector<Element> children = children_of(state.element);
    for (const Element child : children) {
      const std::string_view name = local_name(child);
      const bool holds_states = kind != "final";
      if ((name == "onentry" || name == "onexit") && kind != "scxml") {
        if (name == "onentry" || !ends_chart) add_handler(child, name == "onentry");
      } else if (name == "transition" && holds_states) {
        add_transition(child, state);
      } else if (name == "datamodel") {
        document_.check(child, {});
        for (const Element data : children_of(child)) {
          if (local_name(data) != "data") document_.refuse(data);
        }
      } else if (!holds_states ||
                 !(name == "state" || name == "parallel" || name == "final" || (name == "history" && kind != "scxml") ||
                   (name == "initial" && kind != "parallel"))) {
        document_.refuse(child);
      }
    }
    for (const Element child : children) {
      if (ends_chart && local_name(child) == "onexit") add_handler(child, true);
    }
    read_initial_and_histories(state, children);
  }

  void add_rule(Element element, const std::string& on, const Cell& guard, TransitionDraft route) {
    const Place place = document_.place(element);
    RuleDraft rule{
        {{}, place}, {}, {on, place}, guard, {}, {describe(route.content), place}, {listed(route.targets), place}};
    if (route.occasion == TransitionDraft::Occasion::transition && route.targets.empty()) rule.target.text = "stay";
    rule.transition = std::make_shared<TransitionDraft>(std::move(route));
    chart_.rules.push_back(std::move(rule));
  }

  void add_handler(Element element, bool on_entry) {
    document_.check(element, {});
    TransitionDraft route{.occasion = on_entry ? TransitionDraft::Occasion::entry : TransitionDraft::Occasion::exit,
                          .content = read_content(element, document_, data_, translator_)};
    if (!route.content.empty()) add_rule(element, on_entry ? "enter" : "exit", {}, std::move(route));
  }

  TransitionDraft read_transition(Element transition) {
    document_.check(transition, {"event", "cond", "target", "type"});
    const Cell type = document_.attribute(transition, "type");
    if (!type.blank() && type.text != "internal" && type.text != "external")
      errors_.error(type, "a transition's type is 'internal' or 'external'");
    return {.targets = states_.targets(document_.attribute(transition, "target")),
            .is_internal = type.text == "internal",
            .content = read_content(transition, document_, data_, translator_)};
  }

  static bool is_eventless(Element element) {
    return local_name(element) == "transition" && trim(element.attribute("event").value()).empty() &&
           !(trim(element.attribute("cond").value()).empty() && trim(element.attribute("target").value()).empty());
  }

  // Whether another eventless transition may be taken instead of this one, or may leave its state. That one stands
  // above it, in a state inside its own, or in another region.
  bool may_be_interrupted(Element transition, const Node& state) {
    if (eventless_before_.empty()) {
      eventless_before_.push_back(0);
      for (const Node& node : states_.all())
        eventless_before_.push_back(eventless_before_.back() + (node.element.find_child(is_eventless) ? 1U : 0U));
    }
    const auto has_one_inside = [&](const Node& node) {
      return eventless_before_[node.end] >
             eventless_before_[static_cast<std::size_t>(&node - states_.all().data()) + 1];
    };
    for (Element above = transition.previous_sibling(); above; above = above.previous_sibling()) {
      if (above == last_interrupted_ || is_eventless(above)) return true;
    }
    for (std::size_t parent = state.parent; parent != 0; parent = states_.all()[parent].parent) {
      if (states_.all()[parent].is_parallel && has_one_inside(states_.all()[parent])) return true;
    }
    return has_one_inside(state);
  }

  void add_transition(Element element, const Node& state) {
    const Cell events = document_.attribute(element, "event");
    const Cell test = document_.attribute(element, "cond");
    if (!events.blank()) translator_.begin_event();
    TransitionDraft route = read_transition(element);
    const Cell guard = test.blank() ? test : translator_.condition(test);
    route.fields = translator_.end_event();
    std::string on;
    for (const std::string_view descriptor : words_of(events.text)) {
      route.events.push_back(prefix_of(descriptor));
      if (route.events.back().find('*') != std::string::npos)
        errors_.error(events, descriptor, "'*' may stand only alone, or last after a dot");
      for (const FieldDraft& field : route.fields) statechart_.fields_read[route.events.back()].insert(field.name);
      warn_of_quotes(events, descriptor, errors_);
      if (descriptor.find(',') != std::string_view::npos)
        errors_.warning(events,
                        quoted(descriptor) + " is read as one event's name; part events with spaces, not commas");
      on += (on.empty() ? "" : ", ") + (route.events.back().empty() ? "any" : route.events.back());
    }
    if (!events.blank() || !test.blank() || !document_.attribute(element, "target").blank()) {
      add_rule(element, on, guard, std::move(route));
    } else if (route.content.empty()) {
      errors_.warning(events, "this transition is empty, and is ignored");
    } else if (!errors_.full() && may_be_interrupted(element, state)) {
      last_interrupted_ = element;
      add_rule(element, on, guard, std::move(route));
    } else {
      errors_.error(events.place, "this transition would run without end; give it an 'event', a 'cond' or a 'target'");
    }
  }

  // Reads the transition inside an <initial> or a <history>. The result has no targets if there is no transition.
  TransitionDraft read_default(Element element) {
    TransitionDraft route;
    for (const Element child : children_of(element)) {
      if (local_name(child) != "transition") {
        document_.refuse(child);
      } else if (!route.targets.empty() || !document_.attribute(child, "event").blank() ||
                 !document_.attribute(child, "cond").blank()) {
        errors_.error(document_.place(child), tag_of(element) + " takes one transition, with no 'event' or 'cond'");
      } else if (route = read_transition(child);
                 document_.attribute(child, "target").blank() && !route.content.empty()) {
        errors_.error(document_.place(child), "this transition needs a 'target'");
      }
    }
    return route;
  }

  bool leads_to_own_history(const TransitionDraft& route, const Node& state) const {
    return std::any_of(route.targets.begin(), route.targets.end(), [&](const Cell& target) {
      const Node& node = *states_.find(target.text);
      return node.is_history && &states_.all()[node.parent] == &state;
    });
  }

  void check_leads_inside(const TransitionDraft& route, const Node& state) {
    for (const Cell& target : route.targets) {
      if (!states_.is_inside(*states_.find(target.text), state))
        errors_.error(target, quoted(target.text) + " is not inside " + quoted(state.id));
    }
  }

  // Reads how the state is entered: by default, and through each of its histories.
  void read_initial_and_histories(const Node& state, const std::vector<Element>& children) {
    TransitionDraft initial;
    if (!state.is_parallel) initial.targets = states_.targets(document_.attribute(state.element, "initial"));
    for (const Element child : children) {
      if (local_name(child) != "initial") continue;
      document_.check(child, {"id"});
      TransitionDraft route = read_default(child);
      // Qt Creator writes both the attribute and the element, so both are allowed if they agree.
      if (!initial.targets.empty() && !route.targets.empty() && listed(initial.targets) != listed(route.targets)) {
        errors_.error(document_.place(child), "this state has another 'initial' already");
      }
      if (!route.targets.empty()) initial = std::move(route);
    }
    check_leads_inside(initial, state);
    if (!initial.targets.empty()) statechart_.initials.push_back({state.id, initial});

    const auto first = static_cast<std::size_t>(&state - states_.all().data()) + 1;
    for (std::size_t child = first; child < state.end; child = states_.all()[child].end) {
      if (states_.all()[child].is_history) read_history(states_.all()[child], state, initial);
    }
  }

  void read_history(const Node& history, const Node& state, const TransitionDraft& initial) {
    document_.check(history.element, {"id", "type"});
    const Cell type = document_.attribute(history.element, "type");
    if (!type.blank() && type.text != "deep" && type.text != "shallow")
      errors_.error(type, "a history's type is 'shallow' or 'deep'");
    if (state.states.empty()) return errors_.error(type.place, "a <history> needs states beside it to remember");
    TransitionDraft fallback = read_default(history.element);
    check_leads_inside(fallback, state);
    if (leads_to_own_history(fallback, state))
      errors_.error(type.place, "a history's default cannot be a history of the same state");
    if (fallback.targets.empty() && !leads_to_own_history(initial, state)) fallback = initial;
    if (fallback.targets.empty()) fallback.targets = {{states_.all()[state.states[0]].id, type.place}};
    statechart_.histories.push_back({history.id, state.id, type.text == "deep", std::move(fallback)});
  }

  const Document& document_;
  Diagnostics& errors_;
  StateIndex states_{document_};
  DataModel data_{document_};
  Translator translator_{data_, states_, errors_};
  ChartDraft chart_;
  ScxmlDraft statechart_;
  // These keep the cost of `may_be_interrupted` linear.
  std::vector<std::size_t> eventless_before_;  // for each state: how many earlier ones have an eventless transition
  Element last_interrupted_;
};

}  // namespace
}  // namespace scxml

std::string_view declared_encoding(std::string_view bytes) {
  const std::string_view declaration = bytes.starts_with("<?xml") ? bytes.substr(0, bytes.find('>')) : "";
  const std::size_t open = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (open == std::string_view::npos) return {};
  return declaration.substr(open + 1, declaration.find(declaration[open], open + 1) - open - 1);
}

std::optional<ChartDraft> read_scxml(std::string_view text, const Place& file, std::string_view name,
                                     Diagnostics& errors) {
  const std::size_t earlier = errors.error_count();
  const scxml::Document document{text, file, errors};
  if (!document.root()) return std::nullopt;
  ChartDraft chart = scxml::StatechartReader{document}.run(name);
  if (errors.error_count() > earlier || errors.full()) return std::nullopt;
  return chart;
}

}  // namespace stance::detail

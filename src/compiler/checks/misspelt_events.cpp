// Hints at events that are one letter from a trigger, or from another event.
#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "compiler/checks/hint_checks.hpp"

namespace stance::detail::checks {
namespace {

// The one edit that makes two names the same: a letter that is added, changed, or swapped with the next.
struct Typo {
  std::size_t at = 0;
  std::string_view in_longer;
  std::string_view in_shorter;

  bool is_changed_letter() const { return in_shorter.size() == 1; }
};

std::optional<Typo> typo_between(std::string_view a, std::string_view b) {
  if (a.size() < b.size()) std::swap(a, b);
  std::size_t at = 0;
  while (at < b.size() && fold(a[at]) == fold(b[at])) ++at;
  a.remove_prefix(at);
  b.remove_prefix(at);
  while (!b.empty() && fold(a.back()) == fold(b.back())) {
    a.remove_suffix(1);
    b.remove_suffix(1);
  }
  const bool is_swap = a.size() == 2 && b.size() == 2 && fold(a[0]) == fold(b[1]) && fold(a[1]) == fold(b[0]);
  if (a.size() != 1 && !is_swap) return std::nullopt;
  // Numbered events differ on purpose. In other scripts, one character may be a whole word.
  const auto is_letter = [](char letter) { return (fold(letter) >= 'a' && fold(letter) <= 'z') || letter == '_'; };
  if (!std::all_of(a.begin(), a.end(), is_letter) || !std::all_of(b.begin(), b.end(), is_letter)) return std::nullopt;
  return Typo{at, a, b};
}

// The trigger that was probably meant, or nothing.
std::string_view trigger_meant_by(std::string_view event) {
  constexpr std::string_view ordinary_words =
      " center renter eater ester sentry gentry edit emit exist updated trick thick tack tock tuck dine dome dope dose "
      "dote dove doze drone dune ";
  const std::string word = fold(event);
  if (ordinary_words.find(' ' + word + ' ') != std::string_view::npos) return {};
  for (const std::string_view keyword : {"enter", "entry", "exit", "tick", "update", "done"}) {
    // The compiler warns of a trigger whose letters are only in the wrong order.
    if (keyword != "done" && std::is_permutation(word.begin(), word.end(), keyword.begin(), keyword.end())) return {};
    if (word == "on" + std::string{keyword} || word == "on_" + std::string{keyword}) return keyword;
    // Many words rhyme with these two, such as `Kick` and `Gone`.
    const bool needs_first_letter = keyword == "tick" || keyword == "done";
    if (typo_between(word, keyword) && (!needs_first_letter || word[0] == keyword[0])) return keyword;
  }
  return {};
}

// An event that some rule waits for.
struct AwaitedEvent {
  std::string_view name;
  const Program* program = nullptr;
  const Rule* rule = nullptr;  // the first that waits for it
  bool is_sent = false;
  std::size_t uses = 0;

  const RuleDraft& draft() const { return program->draft_of(*rule); }
};

bool is_likely_typo(const AwaitedEvent& suspect, const AwaitedEvent& other) {
  const std::optional<Typo> typo = typo_between(suspect.name, other.name);
  // A state that has a row for each of the two events tells them apart on purpose.
  if (!typo || (suspect.program == other.program && suspect.rule->state == other.rule->state)) return false;
  const std::string_view longer = suspect.name.size() < other.name.size() ? other.name : suspect.name;
  if (longer.size() < 4 || (typo->at == 0 && typo->in_longer.size() == 1 && longer.size() < 7)) return false;
  if (typo->at + 1 == longer.size()) {
    // These are pairs such as `MoveL` and `MoveR`, `key_a` and `key_b`, and `Close` and `Closed`.
    const char last = longer.back();
    const char before = longer[typo->at - 1];
    const bool is_own_word = (last != fold(last) && before == fold(before)) || before == '_' || before == '.';
    if (is_own_word || (typo->in_shorter.empty() && fold(before) == 'e' && fold(last) == 'd')) return false;
  }
  // Short words often differ in one letter, such as `Heal` and `Hear`.
  return !typo->is_changed_letter() || longer.size() > 4;
}

std::vector<AwaitedEvent> list_awaited_events(const WorldProgram& compiled) {
  std::unordered_set<std::uint64_t> sent;
  for (const WorldProgram::Chart& chart : compiled.charts) {
    for (const Code* code : {&chart.program->code, &chart.code}) {
      for (const MailTemplate& mail : code->mail_templates)
        sent.insert(mail.events.keys().begin(), mail.events.keys().end());
    }
  }
  std::vector<AwaitedEvent> events;
  std::unordered_map<std::uint64_t, std::size_t> places;
  for (const WorldProgram::Chart& chart : compiled.charts) {
    const Program& program = *chart.program;
    if (!is_from_sheet(program)) continue;
    for (const Rule& rule : program.rules) {
      for (const Range set : event_sets_of(program, rule)) {
        for (const std::uint64_t key : set.of(program.event_keys)) {
          const auto [place, is_new] = places.try_emplace(key, events.size());
          const std::string& name = program.code.events.names()[program.code.events.place(key)];
          if (is_new) events.push_back({name, &program, &rule, sent.contains(key)});
          ++events[place->second].uses;
        }
      }
    }
  }
  return events;
}

// For each event, a similar event that was probably meant, or null. Two names that are one edit apart become equal when
// at most one letter is taken out of each, so only such names are compared.
std::vector<const AwaitedEvent*> find_meant_events(const std::vector<AwaitedEvent>& events) {
  constexpr std::size_t longest_name = 64;
  constexpr std::size_t most_compared = 8;
  std::vector<std::pair<std::uint64_t, std::size_t>> variants;
  for (std::size_t index = 0; index < events.size(); ++index) {
    const std::string_view name = events[index].name;
    if (name.size() > longest_name) continue;
    variants.emplace_back(hash_name(name), index);
    for (std::size_t at = 0; at < name.size(); ++at) {
      if (!is_digit(name[at])) variants.emplace_back(hash_name(std::string{name}.erase(at, 1)), index);
    }
  }
  std::sort(variants.begin(), variants.end());
  std::vector<const AwaitedEvent*> meant(events.size());
  for (std::size_t first = 0; first < variants.size(); ++first) {
    const std::size_t end = std::min(variants.size(), first + most_compared);
    for (std::size_t second = first + 1; second < end && variants[second].first == variants[first].first; ++second) {
      // The suspect is the one that nothing sends, or else the rarer one, or else the later one.
      std::size_t usual = variants[first].second;
      std::size_t suspect = variants[second].second;
      const auto evidence = [&](std::size_t index) { return std::pair{events[index].is_sent, events[index].uses}; };
      if (evidence(suspect) > evidence(usual)) std::swap(usual, suspect);
      if (!events[suspect].is_sent && is_likely_typo(events[suspect], events[usual])) meant[suspect] = &events[usual];
    }
  }
  return meant;
}

// Returns the hint's message if the rule's `on` was probably meant as a trigger, or else nothing.
std::string describe_misspelt_trigger(std::string_view on) {
  const std::string problem = quoted(on) + " is read as an event, and nothing in the sheets sends it; ";
  if (same_name(on, "always")) return problem + "for an always row, leave 'on' blank";
  const std::string_view trigger = trigger_meant_by(on);
  return trigger.empty() ? std::string{} : problem + "did you mean " + quoted(trigger) + "?";
}

}  // namespace

void hint_at_misspelt_events(const WorldProgram& compiled, Hints& hints) {
  if (compiled.world_names->events_are_listed) return;  // A misspelt event is then an error.
  const std::vector<AwaitedEvent> events = list_awaited_events(compiled);
  const std::vector<const AwaitedEvent*> meant = find_meant_events(events);
  NameTable<std::string> misspelt_triggers;
  for (std::size_t index = 0; index < events.size(); ++index) {
    const AwaitedEvent& event = events[index];
    if (event.is_sent || event.draft().on.blank()) continue;
    if (std::string message = describe_misspelt_trigger(event.name); !message.empty()) {
      misspelt_triggers.add(event.name, std::move(message));
    } else if (const AwaitedEvent* other = meant[index]) {
      const std::string chart = other->program == event.program ? "" : " of " + quoted(other->program->name);
      hints.add(HintKind::similar_event, event.draft().on, {event.draft().note, other->draft().note},
                quoted(event.name) + " is one letter from " + quoted(other->name) + " in row " +
                    std::to_string(other->draft().on.place.row) + chart +
                    ", so they are two events; if they are meant as one, spell them alike");
    }
  }
  for (const WorldProgram::Chart& chart : compiled.charts) {
    if (!is_from_sheet(*chart.program)) continue;
    for (const RuleDraft& draft : chart.program->source->rules) {
      if (const std::string* message = misspelt_triggers.find(std::string_view{draft.on.text}))
        hints.add(HintKind::misspelt_trigger, draft.on, {draft.note}, *message);
    }
  }
}

}  // namespace stance::detail::checks

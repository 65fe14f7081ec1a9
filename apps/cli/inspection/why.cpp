#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "inspection/outputs.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

using nlohmann::json;

std::string shown(const json& value) { return printable(value.is_string() ? value.get<std::string>() : value.dump()); }

// A list holds only changes, each led by its tick. Gives the one that stands on a tick.
json::const_iterator standing(const json& changes, std::int64_t tick) {
  const auto has_come = [&](const json& change) { return change.at(0) <= tick; };
  return std::partition_point(changes.begin(), changes.end(), has_come) - 1;
}

class Explainer {
 public:
  Explainer(const json& trace, const json& agent, std::int64_t tick, const StreamInfo& stream)
      : trace_(trace),
        agent_(agent),
        chart_(trace.at("charts").at(agent.at("chart").get<std::size_t>())),
        tick_(tick),
        stream_(stream) {}

  std::string text() const {
    const double seconds = static_cast<double>(tick_) / trace_.at("rate").get<double>();
    const std::string heading = fmt::format("{} on tick {} ({:g}s)", shown(agent_.at("name")), tick_, seconds);
    std::string text = stream_.styled(Style::bold, heading) + "\n";
    if (tick_ > agent_.at("first")) text += "  Was in " + whereabouts(tick_ - 1) + "\n";
    return text + happenings() + "  Is in " + whereabouts(tick_) + "\n" + variables();
  }

 private:
  std::string happenings() const {
    constexpr std::ptrdiff_t most_of_a_loop = 40;
    const json& steps = *standing(agent_.at("why"), tick_);
    const bool is_stopped = steps.back() == json::array({"x"});
    const std::ptrdiff_t count = std::ssize(steps) - (is_stopped ? 2 : 1);
    const std::ptrdiff_t told = is_stopped ? std::min(count, most_of_a_loop) : count;
    std::string text;
    for (auto step = steps.begin() + 1; step != steps.begin() + 1 + told; ++step)
      text += step->at(0).is_number() ? verdict(*step) : deed(*step);
    if (told < count) text += "  … and so on\n";
    if (is_stopped) return text + "  It never settled and was stopped, so nothing more runs.\n";
    if (has_finished()) return text + "  It has finished, so nothing more runs.\n";
    return count == 0 ? "  No row was due, and no mail came.\n" : text;
  }

  bool has_finished() const {
    const json& now = *standing(agent_.at("states"), tick_);
    if (now.size() != 2) return false;
    const json& state = chart_.at("states").at(now[1].get<std::size_t>());
    return state.at("kind") == "final" && state.at("parent") == 0;
  }

  std::string path(const json& state) const {
    return shown(chart_.at("states").at(state.get<std::size_t>()).at("path"));
  }

  std::string name(const json& id) const {
    return id == 0 ? "the game" : printable(trace_.at("names").value(id.dump(), "#" + id.dump()));
  }

  std::string whereabouts(std::int64_t tick) const {
    const json& timeline = agent_.at("states");
    const auto now = standing(timeline, tick);
    std::string text;
    for (auto leaf = now->begin() + 1; leaf != now->end(); ++leaf) {
      const auto has_leaf = [&](const json& entry) {
        return std::find(entry.begin() + 1, entry.end(), *leaf) != entry.end();
      };
      auto since = now;
      while (since != timeline.begin() && has_leaf(*(since - 1))) --since;
      const bool is_unseen = since == timeline.begin() && since->at(0) != 0;
      text += fmt::format("{}{} since tick {}{}", text.empty() ? "" : ", and ",
                          stream_.styled(Style::bold, path(*leaf)), shown(since->at(0)), is_unseen ? " or before" : "");
    }
    return text.empty() ? "no state" : text;
  }

  std::string deed(const json& step) const {
    const std::string kind = step.at(0);
    if (kind == "t") return "  … the rest of this tick is left out\n";
    const json& subject = step.at(1);
    if (kind == "m") return fmt::format("  Got {} from {}\n", shown(subject), name(step.at(2)));
    if (kind == "e") return fmt::format("  Got its own event {}\n", shown(subject));
    if (kind == "s") return fmt::format("  Said \"{}\"\n", shown(subject));
    if (kind == "c") return fmt::format("  Called {}\n", shown(subject));
    return subject == 0 ? "" : fmt::format("  {} {}\n", kind == "+" ? "Entered" : "Left", path(subject));
  }

  std::string verdict(const json& step) const {
    const json& row = chart_.at("rows").at(step.at(0).get<std::size_t>());
    const auto [style, mark, outcome] = outcome_of(step);
    std::string values;
    const json& terms = row.at("terms");
    const std::size_t known = step.size() - (step.at(1) == "w" ? 3 : 2);
    for (std::size_t term = 0; term < std::min(terms.size(), known); ++term) {
      if (const json& value = step.at(term + 2); !value.is_null())
        values += fmt::format("{}{} = {}", values.empty() ? ": " : ", ", shown(terms[term]), shown(value));
    }
    return fmt::format("  {} {}  {}\n      {}{}\n", stream_.styled(style, mark), row_text(row, chart_),
                       stream_.styled(Style::dim, "(" + location_of(row) + ")"), stream_.styled(style, outcome),
                       values);
  }

  std::tuple<Style, std::string, std::string> outcome_of(const json& step) const {
    switch (step.at(1).get<std::string>().at(0)) {
      case 'n': return {Style::red, "✗", "failed its if"};
      case 'f': return {Style::green, "✓", "ran"};
      case 'c': return {Style::green, "→", "was chosen"};
      case 'o': return {Style::yellow, "-", "had nowhere to go"};
      case 'l': return {Style::yellow, "-", "lost to a row of another region"};
      case 'h': return {Style::green, "✓", "ran, and chose no state"};
      default: break;
    }
    if (!step.back().is_number()) return {Style::dim, "-", "is spent"};
    return {Style::dim, "…", fmt::format("waits until tick {:.0f}", step.back().get<double>())};
  }

  std::string variables() const {
    std::string text;
    for (std::size_t slot = 0; slot < agent_.at("values").size(); ++slot) {
      const json& variable = chart_.at("variables").at(slot);
      const json& changes = agent_.at("values")[slot];  // tick, value, tick, value
      std::size_t place = changes.size() - 2;
      while (place > 0 && changes[place] > tick_) place -= 2;
      const json& value = changes[place + 1];
      const json& type = variable.at("type");
      text += fmt::format("{}{} = {}", text.empty() ? "  With " : ", ", shown(variable.at("name")),
                          type == "options" ? shown(variable.at("options").at(value.get<std::size_t>()))
                          : type == "agent" ? (value == 0 ? "none" : name(value))
                                            : shown(value));
    }
    return text.empty() ? "" : text + "\n";
  }

  const json& trace_;
  const json& agent_;
  const json& chart_;
  std::int64_t tick_;
  const StreamInfo& stream_;
};

}  // namespace

std::optional<std::string> explanation(const json& trace, std::int64_t tick, const StreamInfo& stream) {
  for (const json& agent : trace.at("agents")) {  // A reload starts another.
    if (agent.at("first") <= tick && tick <= agent.at("detail")) return Explainer{trace, agent, tick, stream}.text();
  }
  return std::nullopt;
}

}  // namespace stance::cli

// Writes the table of agents, states and variables in the text format.
#include "text_status.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "debug/world_details.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

constexpr std::size_t max_agents = 30;   // A larger group is shown as a sample and a count for each state.
constexpr std::size_t crowd_sample = 5;  // The number of agents in that sample.
constexpr std::size_t max_counted_states = 12;
constexpr std::size_t max_words = 100;  // The most states, or variables, that are listed for one agent.
constexpr std::string_view shared_label = "(shared)";

// Returns a note such as "(keeps Punch, 3 × Order)".
std::string kept_note(const std::vector<std::string>& kept) {
  constexpr std::size_t most_listed = 8;
  std::string text;
  auto run = kept.begin();
  for (std::size_t listed = 0; run != kept.end() && listed < most_listed; ++listed) {
    const auto end = std::find_if(run, kept.end(), [&](const std::string& other) { return other != *run; });
    text += (text.empty() ? "" : ", ") + (end - run > 1 ? fmt::format("{} × ", end - run) : "") + printable(*run);
    run = end;
  }
  return fmt::format("(keeps {}{})", text, run == kept.end() ? "" : fmt::format(" and {} more", kept.end() - run));
}

class StatusTable {
 public:
  StatusTable(const World& world, const AgentNames& names, Console& console)
      : world_(world), names_(names), console_(console), stream_(console.output()) {}

  bool write(std::span<const Variable> shared, std::span<const AgentId> agents) {
    write_heading();
    if (!shared.empty()) name_width_ = shared_label.size();
    const auto listed = agents.first(agents.size() > max_agents ? crowd_sample : agents.size());
    for (const AgentId agent : listed) {
      name_width_ = std::clamp(columns(printable(world_.name(agent))), name_width_, max_name_width);
    }
    write_variables(stream_.styled(Style::dim, padded(shared_label, name_width_)), shared);
    for (const AgentId agent : listed) write_agent(agent);
    if (listed.size() < agents.size()) write_state_counts(agents, listed.size());
    return complete_;
  }

 private:
  void write_heading() {
    std::string heading = fmt::format("After {} ({:g}s)", counted(static_cast<std::uint64_t>(world_.tick()), "tick"),
                                      static_cast<double>(world_.tick()) / world_.rate());
    const MailCounts mail = world_.mail();
    if (world_.halted()) heading += ", halted";
    if (mail.pending > 0) heading += fmt::format(", {} on the way", counted(mail.pending, "letter"));
    if (mail.undeliverable > 0) heading += fmt::format(", {} undeliverable", counted(mail.undeliverable, "letter"));
    console_.write(fmt::format("\n{}\n", stream_.styled(Style::bold, heading)));
  }

  void write_agent(AgentId agent) {
    std::vector<std::string> states;
    for (const std::string_view path : world_.states(agent)) states.push_back(printable(path));
    if (world_.status(agent) == Status::finished) states.emplace_back("(finished)");
    if (world_.status(agent) == Status::stopped) states.emplace_back("(stopped by an error)");
    const detail::OwnTime time = detail::own_time_of(world_, agent);
    if (time.frozen_ticks > 0)
      states.push_back(
          fmt::format("(frozen for {})", counted(static_cast<std::uint64_t>(time.frozen_ticks), "more tick")));
    if (time.timescale != 1) states.push_back(fmt::format("(timescale {})", names_.text(time.timescale)));
    if (!time.kept.empty()) states.push_back(kept_note(time.kept));
    const std::string name = padded(printable(world_.name(agent)), name_width_);
    write_wrapped(stream_.styled(style_of(agent), name), std::move(states), Style::bold);
    write_variables(padded("", name_width_), world_.variables(agent));
  }

  void write_variables(const std::string& label, std::span<const Variable> variables) {
    std::vector<std::string> words;
    for (const Variable& variable : variables)
      words.push_back(printable(variable.name) + "=" + names_.text(variable.value));
    if (!words.empty()) write_wrapped(label, std::move(words), Style::plain);
  }

  void write_wrapped(const std::string& label, std::vector<std::string> words, Style style) {
    if (words.size() > max_words) {
      words[max_words] = fmt::format("… and {} more", with_commas(words.size() - max_words));
      words.resize(max_words + 1);
      complete_ = false;
    }
    const std::size_t margin = 2 + name_width_;
    std::size_t column = margin;
    console_.write("  " + label);
    for (const std::string& word : words) {
      const std::size_t width = 2 + columns(word);
      if (column > margin && column + width > stream_.width) {
        console_.write(fmt::format("\n{:{}}", "", margin));
        column = margin;
      }
      console_.write(fmt::format("  {}", stream_.styled(style, word)));
      column += width;
    }
    console_.write("\n");
  }

  void write_state_counts(std::span<const AgentId> agents, std::size_t listed) {
    complete_ = false;
    std::map<std::string_view, std::uint64_t> population;
    for (const AgentId agent : agents) {
      for (const std::string_view path : world_.states(agent)) ++population[path];
    }
    std::vector<std::pair<std::string_view, std::uint64_t>> ranked{population.begin(), population.end()};
    std::ranges::stable_sort(ranked, [](const auto& a, const auto& b) { return a.second > b.second; });
    ranked.resize(std::min(ranked.size(), max_counted_states));

    const std::string total = with_commas(agents.size());
    console_.write(fmt::format("  … and {} more. Of all {}:\n", with_commas(agents.size() - listed), total));
    for (const auto& [path, count] : ranked) {
      console_.write(fmt::format("    {:>{}} in {}\n", with_commas(count), total.size(),
                                 stream_.styled(Style::bold, printable(path))));
    }
    if (const std::size_t rest = population.size() - ranked.size(); rest > 0) {
      console_.write(fmt::format("    … and fewer in {}\n", counted(rest, "other state")));
    }
  }

  const World& world_;
  const AgentNames& names_;
  Console& console_;
  const StreamInfo& stream_;
  std::size_t name_width_ = 0;
  bool complete_ = true;
};

}  // namespace

Style style_of(AgentId agent) {
  constexpr std::array styles{Style::blue, Style::yellow, Style::magenta, Style::green};
  return styles[agent.number % styles.size()];
}

bool write_status(const World& world, const AgentNames& names, std::span<const Variable> shared,
                  std::span<const AgentId> agents, Console& console) {
  return StatusTable{world, names, console}.write(shared, agents);
}

}  // namespace stance::cli

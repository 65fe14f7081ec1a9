#include "persist/revision.hpp"

#include <algorithm>
#include <tuple>

#include "compiler/builder_spec.hpp"

namespace stance::detail {
namespace {

bool stages(const Staging& staging, const Program& program) {
  const auto& charts = staging.scenario.charts;
  return std::any_of(charts.begin(), charts.end(),
                     [&](const WorldProgram::Chart& chart) { return chart.program.get() == &program; });
}

class Reviser {
 public:
  Reviser(WorldRuntime& world, bool adopts, Compilation& errors) : world_(world), adopts_(adopts), errors_(errors) {
    for (std::size_t crowd = 0; crowd < world.crowds(); ++crowd)
      revision_.programs.push_back(world.crowd(crowd)->shared_program());
    revision_.stagings = world.stagings();
  }

  Revision run(const Draft* draft, const Programs& charts) {
    if (draft != nullptr) find_own_staging(tables_of(*draft));
    for (auto chart = charts.begin(); chart != charts.end(); ++chart) {
      require(*chart != nullptr, "a World cannot take a chart that was moved from");
      const auto is_namesake = [&](const auto& other) { return same_name(other->name, (*chart)->name); };
      adopts_ ? cast(*chart, std::count_if(charts.begin(), chart, is_namesake)) : swap_in(*chart);
    }
    if (draft != nullptr) swap_in(*draft, charts);
    for (std::size_t index = 0; index < world_.stagings().size() && !errors_.failed(); ++index) {
      if (index != own_) restage(revision_.stagings[index]);
    }
    if (revision_.programs.size() > limits::running_charts) {
      errors_.error(Place{}, "too many charts in one world: the limit is " + with_commas(limits::running_charts));
    }
    return std::move(revision_);
  }

 private:
  // A world may have loaded several drafts. This one is the new version of that with the most of its charts.
  void find_own_staging(const WorldDraft& draft) {
    for (const ChartDraft& chart : draft.charts) sheets_.add(chart.name.text, true);
    for (const AgentDraft& agent : draft.agents) played_.add(agent.chart.text, true);
    const auto file_of = [](const WorldDraft& world) { return world.origin.file ? *world.origin.file : ""; };
    std::pair<std::size_t, bool> best{1, false};
    for (std::size_t index = 0; index < revision_.stagings.size(); ++index) {
      const Staging& staging = *revision_.stagings[index];
      std::pair<std::size_t, bool> likeness{0, file_of(tables_of(staging.draft)) == file_of(draft)};
      for (const WorldProgram::Chart& chart : staging.scenario.charts)
        likeness.first += mentions(*chart.program) ? 1U : 0U;
      if (likeness >= best) std::tie(best, own_) = std::pair{likeness, index};
    }
  }

  bool mentions(const Program& program) const {
    return sheets_.contains(program.name) || played_.contains(program.name);
  }
  bool is_own(const Program& program) const { return own_ != missing && stages(*world_.stagings()[own_], program); }

  // A namesake from another draft is another chart.
  bool is_foreign(std::size_t crowd) const {
    if (own_ == missing || crowd >= world_.crowds()) return false;
    const Program& program = world_.crowd(crowd)->program();
    const auto has_it = [&](const auto& staging) { return stages(*staging, program); };
    return !is_own(program) && std::any_of(world_.stagings().begin(), world_.stagings().end(), has_it);
  }

  // A role whose chart the world knows, in this version or a later one, only gives owners.
  void cast(const std::shared_ptr<const Program>& chart, std::ptrdiff_t earlier_namesakes) {
    if (world_.crowd_of(*chart) != missing) return;
    for (std::size_t crowd = 0; crowd < revision_.programs.size(); ++crowd) {
      if (!same_name(revision_.programs[crowd]->name, chart->name) || is_foreign(crowd) || earlier_namesakes-- > 0)
        continue;
      revision_.programs[crowd] = chart;
      return;
    }
    revision_.programs.push_back(chart);
  }

  void swap_in(const std::shared_ptr<const Program>& chart) {
    bool found = false;
    for (std::size_t crowd = 0; crowd < revision_.programs.size(); ++crowd) {
      if (!same_name(revision_.programs[crowd]->name, chart->name) || is_foreign(crowd)) continue;
      revision_.programs[crowd] = chart;
      found = true;
    }
    if (!found && adopts_) revision_.programs.push_back(chart);
  }

  void swap_in(const Draft& draft, const Programs& given) {
    const bool has_cast = !tables_of(draft).agents.empty();
    Programs built;
    for (std::size_t crowd = 0; crowd < revision_.programs.size(); ++crowd) {
      std::shared_ptr<const Program>& program = revision_.programs[crowd];
      if (program->recipe == nullptr || is_foreign(crowd)) continue;
      const bool is_given = std::find(given.begin(), given.end(), program) != given.end();
      const bool takes_part = mentions(*program) || (!has_cast && (is_given || is_own(*program)));
      if (!is_given && program->recipe->uses_sheet && sheets_.contains(program->name)) {
        program = recompile(*program, tables_of(draft), errors_);
        if (program == nullptr) return;
      }
      if (takes_part) built.push_back(program);
    }
    const std::shared_ptr<const Staging> staging = stage(draft, built, world_.clock().rate, world_, errors_);
    if (errors_.failed()) return;
    for (const WorldProgram::Chart& chart : staging->scenario.charts) {
      if (chart.program->recipe == nullptr) swap_in(chart.program);
    }
    if (own_ != missing) {
      revision_.stagings[own_] = staging;
    } else if (adopts_) {
      revision_.stagings.push_back(staging);
    }
  }

  // Inputs are compiled against one version of a chart.
  void restage(std::shared_ptr<const Staging>& staging) {
    Programs built;
    bool is_stale = false;
    for (const WorldProgram::Chart& chart : staging->scenario.charts) {
      const std::size_t crowd = world_.crowd_of(*chart.program);
      built.push_back(crowd == missing ? chart.program : revision_.programs[crowd]);
      is_stale = is_stale || built.back() != chart.program;
    }
    if (is_stale) staging = stage(staging->draft, built, world_.clock().rate, world_, errors_);
  }

  WorldRuntime& world_;
  bool adopts_;
  Compilation& errors_;
  Revision revision_;
  NameTable<bool> sheets_;
  NameTable<bool> played_;     // the charts that its agents table names
  std::size_t own_ = missing;  // the staging that the draft replaces
};

}  // namespace

Revision revise(WorldRuntime& world, const Draft* draft, const Programs& charts, bool adopts, Compilation& errors) {
  world.require_idle();
  return Reviser{world, adopts, errors}.run(draft, charts);
}

void put_in(const Revision& revision, Host& host, WorldImage& image) {
  CrowdNumbers& numbers = image.crowd_numbers.edit();
  std::erase_if(numbers, [](const auto& entry) { return entry.second.program.expired(); });
  for (std::size_t number = 0; number < revision.programs.size(); ++number) {
    const std::shared_ptr<const Program>& program = revision.programs[number];
    if (number < image.crowds.size() && image.crowds[number].shared_program() == program) continue;
    Crowd crowd{program, work_out_constants(*program, image.clock, host)};
    if (number < image.crowds.size()) {
      image.crowds[number] = std::move(crowd);
    } else {
      image.crowds.push_back(std::move(crowd));
    }
    numbers[program.get()] = {program, static_cast<std::uint16_t>(number)};
  }
  image.shelves.clear();
  image.stagings = revision.stagings;
  SignalTable& signals = image.post.ledger.signals;
  for (const auto& staging : revision.stagings) learn_spellings(staging->scenario, signals);
  for (const auto& program : revision.programs) signals.learn(*program);
}

std::vector<std::string> cast_of(const Stagings& stagings) {
  std::vector<std::string> cast;
  for (const auto& staging : stagings) {
    for (const CastRow& row : staging->scenario.cast)
      cast.push_back(row.name + (row.is_group ? "#" + std::to_string(row.count) : ""));
  }
  return cast;
}

void note_cast(const std::vector<std::string>& before, const Stagings& stagings, Changes& changes) {
  const std::vector<std::string> after = cast_of(stagings);
  if (before.empty() || after.empty() ||
      std::equal(before.begin(), before.end(), after.begin(), after.end(), same_name))
    return;
  changes.lines.emplace_back("the list of agents has changed; that takes effect only in a new run");
}

}  // namespace stance::detail

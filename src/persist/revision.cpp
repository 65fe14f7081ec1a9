#include "persist/revision.hpp"

#include <algorithm>
#include <tuple>

#include "compiler/builder_spec.hpp"

namespace stance::detail {
namespace {

bool contains_chart(const LoadedDraft& loaded, const Program& program) {
  const auto& charts = loaded.compiled.charts;
  return std::any_of(charts.begin(), charts.end(),
                     [&](const WorldProgram::Chart& chart) { return chart.program.get() == &program; });
}

class RevisionBuilder {
 public:
  RevisionBuilder(WorldRuntime& world, bool adopts, Compilation& errors)
      : world_(world), adopts_(adopts), errors_(errors) {
    for (std::size_t crowd = 0; crowd < world.agents.crowds.size(); ++crowd)
      revision_.programs.push_back(world.agents.crowd(crowd)->shared_program());
    revision_.drafts = world.drafts;
  }

  Revision run(const Draft* draft, const Programs& charts) {
    if (draft != nullptr) find_own_draft(tables_of(*draft));
    for (auto chart = charts.begin(); chart != charts.end(); ++chart) {
      require(*chart != nullptr, "a World cannot take a chart that was moved from");
      const auto has_same_name = [&](const auto& other) { return same_name(other->name, (*chart)->name); };
      adopts_ ? add_role(*chart, std::count_if(charts.begin(), chart, has_same_name)) : swap_in(*chart);
    }
    if (draft != nullptr) swap_in(*draft, charts);
    for (std::size_t index = 0; index < world_.drafts.size() && !errors_.failed(); ++index) {
      if (index != own_) recompile_inputs(revision_.drafts[index]);
    }
    if (revision_.programs.size() > limits::running_charts) {
      errors_.error(Place{}, "too many charts in one world: the limit is " + with_commas(limits::running_charts));
    }
    return std::move(revision_);
  }

 private:
  // A world may have loaded several drafts. This one is the new version of that with the most of its charts.
  void find_own_draft(const WorldDraft& draft) {
    for (const ChartDraft& chart : draft.charts) sheets_.add(chart.name.text, true);
    for (const AgentDraft& agent : draft.agents) used_charts_.add(agent.chart.text, true);
    const auto file_of = [](const WorldDraft& world) { return world.origin.file ? *world.origin.file : ""; };
    std::pair<std::size_t, bool> best{1, false};
    for (std::size_t index = 0; index < revision_.drafts.size(); ++index) {
      const LoadedDraft& loaded = *revision_.drafts[index];
      std::pair<std::size_t, bool> similarity{0, file_of(tables_of(loaded.draft)) == file_of(draft)};
      for (const WorldProgram::Chart& chart : loaded.compiled.charts)
        similarity.first += mentions(*chart.program) ? 1U : 0U;
      if (similarity >= best) std::tie(best, own_) = std::pair{similarity, index};
    }
  }

  bool mentions(const Program& program) const {
    return sheets_.contains(program.name) || used_charts_.contains(program.name);
  }
  bool is_own(const Program& program) const { return own_ != missing && contains_chart(*world_.drafts[own_], program); }

  // A namesake from another draft is another chart.
  bool is_foreign(std::size_t crowd) const {
    if (own_ == missing || crowd >= world_.agents.crowds.size()) return false;
    const Program& program = world_.agents.crowd(crowd)->program();
    const auto has_it = [&](const auto& loaded) { return contains_chart(*loaded, program); };
    return !is_own(program) && std::any_of(world_.drafts.begin(), world_.drafts.end(), has_it);
  }

  // A role whose chart the world knows, in this version or a later one, only gives owners.
  void add_role(const std::shared_ptr<const Program>& chart, std::ptrdiff_t earlier_of_name) {
    if (world_.agents.crowd_of(*chart) != missing) return;
    for (std::size_t crowd = 0; crowd < revision_.programs.size(); ++crowd) {
      if (!same_name(revision_.programs[crowd]->name, chart->name) || is_foreign(crowd) || earlier_of_name-- > 0)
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
    const bool has_agents_table = !tables_of(draft).agents.empty();
    Programs built;
    for (std::size_t crowd = 0; crowd < revision_.programs.size(); ++crowd) {
      std::shared_ptr<const Program>& program = revision_.programs[crowd];
      if (program->builder_spec == nullptr || is_foreign(crowd)) continue;
      const bool is_given = std::find(given.begin(), given.end(), program) != given.end();
      const bool takes_part = mentions(*program) || (!has_agents_table && (is_given || is_own(*program)));
      if (!is_given && program->builder_spec->uses_sheet && sheets_.contains(program->name)) {
        program = recompile(*program, tables_of(draft), errors_);
        if (program == nullptr) return;
      }
      if (takes_part) built.push_back(program);
    }
    const std::shared_ptr<const LoadedDraft> loaded = compile_draft(draft, built, world_.clock().rate, world_, errors_);
    if (errors_.failed()) return;
    for (const WorldProgram::Chart& chart : loaded->compiled.charts) {
      if (chart.program->builder_spec == nullptr) swap_in(chart.program);
    }
    if (own_ != missing) {
      revision_.drafts[own_] = loaded;
    } else if (adopts_) {
      revision_.drafts.push_back(loaded);
    }
  }

  // Inputs are compiled against one version of a chart.
  void recompile_inputs(std::shared_ptr<const LoadedDraft>& loaded) {
    Programs built;
    bool is_stale = false;
    for (const WorldProgram::Chart& chart : loaded->compiled.charts) {
      const std::size_t crowd = world_.agents.crowd_of(*chart.program);
      built.push_back(crowd == missing ? chart.program : revision_.programs[crowd]);
      is_stale = is_stale || built.back() != chart.program;
    }
    if (is_stale) loaded = compile_draft(loaded->draft, built, world_.clock().rate, world_, errors_);
  }

  WorldRuntime& world_;
  bool adopts_;
  Compilation& errors_;
  Revision revision_;
  NameTable<bool> sheets_;
  NameTable<bool> used_charts_;  // the charts that its agents table names
  std::size_t own_ = missing;    // the loaded that the draft replaces
};

}  // namespace

Revision revise(WorldRuntime& world, const Draft* draft, const Programs& charts, bool adopts, Compilation& errors) {
  world.require_idle();
  return RevisionBuilder{world, adopts, errors}.run(draft, charts);
}

void apply_revision(const Revision& revision, Host& host, WorldSnapshot& snapshot) {
  auto& numbers = snapshot.agents.crowd_numbers.edit();
  std::erase_if(numbers, [](const auto& entry) { return entry.second.program.expired(); });
  for (std::size_t number = 0; number < revision.programs.size(); ++number) {
    const std::shared_ptr<const Program>& program = revision.programs[number];
    if (number < snapshot.agents.crowds.size() && snapshot.agents.crowds[number].shared_program() == program) continue;
    Crowd crowd{program, evaluate_constants(*program, snapshot.clock.rate, host)};
    if (number < snapshot.agents.crowds.size()) {
      snapshot.agents.crowds[number] = std::move(crowd);
    } else {
      snapshot.agents.crowds.push_back(std::move(crowd));
    }
    numbers[program.get()] = {program, static_cast<std::uint16_t>(number)};
  }
  snapshot.buckets.clear();
  snapshot.drafts = revision.drafts;
  EventTable& table = snapshot.mail.tables.event_table;
  for (const auto& loaded : revision.drafts) add_spellings(loaded->compiled, table);
  for (const auto& program : revision.programs) table.add_chart(*program);
}

std::vector<std::string> agent_rows_of(const LoadedDrafts& drafts) {
  std::vector<std::string> rows;
  for (const auto& loaded : drafts) {
    for (const AgentRow& row : loaded->compiled.agents)
      rows.push_back(row.name + (row.is_group ? "#" + std::to_string(row.count) : ""));
  }
  return rows;
}

void note_agent_rows(const std::vector<std::string>& before, const LoadedDrafts& drafts, Changes& changes) {
  const std::vector<std::string> after = agent_rows_of(drafts);
  if (before.empty() || after.empty() ||
      std::equal(before.begin(), before.end(), after.begin(), after.end(), same_name))
    return;
  changes.lines.emplace_back("the list of agents has changed; that takes effect only in a new run");
}

}  // namespace stance::detail

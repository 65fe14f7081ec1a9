#include "persist/revision.hpp"

#include <algorithm>
#include <set>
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
  RevisionBuilder(WorldRuntime& world, RevisionKind kind, Compilation& errors)
      : world_(world), adds_charts_(kind == RevisionKind::restore), errors_(errors) {
    for (const Crowd& crowd : world.agents.crowds) revision_.programs.push_back(crowd.shared_program());
    revision_.drafts = world.drafts;
    revision_.edits = *world.edits;
  }

  Revision run(const Draft* draft, const Programs& charts) {
    if (draft != nullptr) find_replaced_draft(tables_of(*draft));
    for (auto chart = charts.begin(); chart != charts.end(); ++chart) {
      require(*chart != nullptr, "a World cannot take a chart that was moved from");
      const auto has_same_name = [&](const auto& other) { return same_name(other->name, (*chart)->name); };
      adds_charts_ ? add_role(*chart, std::count_if(charts.begin(), chart, has_same_name)) : replace_chart(*chart);
    }
    if (draft != nullptr) replace_draft(*draft, charts);
    if (draft != nullptr && !errors_.failed()) note_edit(*draft);
    for (std::size_t index = 0; index < world_.drafts.size() && !errors_.failed(); ++index) {
      if (index != replaced_) recompile_inputs(revision_.drafts[index]);
    }
    if (revision_.programs.size() > limits::running_charts) {
      errors_.error(Place{}, "too many charts in one world: the limit is " + with_commas(limits::running_charts));
    }
    return std::move(revision_);
  }

 private:
  // A world may have loaded several drafts. The new draft replaces the one with which it has the most charts in common.
  void find_replaced_draft(const WorldDraft& draft) {
    for (const ChartDraft& chart : draft.charts) defined_charts_.add(chart.name.text, true);
    for (const AgentDraft& agent : draft.agents) used_charts_.add(agent.chart.text, true);
    const auto file_of = [](const WorldDraft& world) { return world.origin.file ? *world.origin.file : ""; };
    std::pair<std::size_t, bool> best{1, false};
    for (std::size_t index = 0; index < revision_.drafts.size(); ++index) {
      const LoadedDraft& loaded = *revision_.drafts[index];
      std::pair<std::size_t, bool> similarity{0, file_of(tables_of(loaded.draft)) == file_of(draft)};
      for (const WorldProgram::Chart& chart : loaded.compiled.charts)
        similarity.first += mentions(*chart.program) || defined_charts_.contains(chart.program->sheet_name) ? 1U : 0U;
      if (similarity >= best) std::tie(best, replaced_) = std::pair{similarity, index};
    }
  }

  bool mentions(const Program& program) const {
    return defined_charts_.contains(program.name) || used_charts_.contains(program.name);
  }
  bool is_in_replaced_draft(const Program& program) const {
    return replaced_ != missing && contains_chart(*world_.drafts[replaced_], program);
  }

  // A chart from another draft is a different chart, even if it has the same name.
  bool is_in_other_draft(std::size_t crowd) const {
    if (replaced_ == missing || crowd >= world_.agents.crowds.size()) return false;
    const Program& program = world_.agents.crowds[crowd].program();
    const auto has_it = [&](const auto& loaded) { return contains_chart(*loaded, program); };
    return !is_in_replaced_draft(program) && std::any_of(world_.drafts.begin(), world_.drafts.end(), has_it);
  }

  // If the world already has the role's chart, or a later version of it, the role only supplies owners.
  void add_role(const std::shared_ptr<const Program>& chart, std::ptrdiff_t earlier_of_name) {
    if (world_.agents.crowd_of(*chart) != missing) return;
    for (std::size_t crowd = 0; crowd < revision_.programs.size(); ++crowd) {
      if (!same_name(revision_.programs[crowd]->name, chart->name) || is_in_other_draft(crowd) || earlier_of_name-- > 0)
        continue;
      revision_.programs[crowd] = chart;
      return;
    }
    revision_.programs.push_back(chart);
  }

  void replace_chart(const std::shared_ptr<const Program>& chart) {
    bool found = false;
    for (std::size_t crowd = 0; crowd < revision_.programs.size(); ++crowd) {
      if (!same_name(revision_.programs[crowd]->name, chart->name) || is_in_other_draft(crowd)) continue;
      revision_.programs[crowd] = chart;
      found = true;
    }
    if (!found && adds_charts_) revision_.programs.push_back(chart);
  }

  void replace_draft(const Draft& draft, const Programs& given) {
    const bool has_agents_table = !tables_of(draft).agents.empty();
    Programs built;
    for (std::size_t crowd = 0; crowd < revision_.programs.size(); ++crowd) {
      std::shared_ptr<const Program>& program = revision_.programs[crowd];
      if (program->builder_spec == nullptr || is_in_other_draft(crowd)) continue;
      const bool is_given = std::find(given.begin(), given.end(), program) != given.end();
      const bool has_sheet = has_sheet_of(draft, *program);
      const bool is_used =
          mentions(*program) || ((!has_agents_table || has_sheet) && (is_given || is_in_replaced_draft(*program)));
      if (!is_given && has_sheet) {
        program = recompile(*program, draft, errors_);
        if (program == nullptr) return;
      }
      if (is_used) built.push_back(program);
    }
    // If the game spawns all agents itself, the other sheets are for charts that the world has not met yet. They may
    // need the game's C++, so they cannot be compiled here.
    if (replaced_ == missing && !adds_charts_) return;
    const std::shared_ptr<const LoadedDraft> loaded = compile_draft(draft, built, world_.clock().rate, world_, errors_);
    if (errors_.failed()) return;
    for (const WorldProgram::Chart& chart : loaded->compiled.charts) {
      if (chart.program->builder_spec == nullptr) replace_chart(chart.program);
    }
    if (replaced_ != missing) {
      revision_.drafts[replaced_] = loaded;
    } else {
      revision_.drafts.push_back(loaded);
    }
  }

  // Notes that the draft is an edit of each draft whose charts it has replaced, and of those before them.
  void note_edit(const Draft& draft) {
    const std::shared_ptr<const WorldDraft>& tables = shared_tables_of(draft);
    std::set<std::shared_ptr<const WorldDraft>> replaced;
    for (std::size_t crowd = 0; crowd < world_.agents.crowds.size(); ++crowd) {
      if (revision_.programs[crowd]->sheets == tables) replaced.insert(world_.agents.crowds[crowd].program().sheets);
    }
    std::erase_if(revision_.edits, [&](const DraftEdit& edit) {
      const std::shared_ptr<const WorldDraft> before = edit.before.lock();
      return before == nullptr || before == tables || replaced.contains(before);
    });
    for (DraftEdit& edit : revision_.edits) {
      if (replaced.contains(shared_tables_of(edit.after))) edit.after = draft;
    }
    for (const auto& before : replaced) {
      if (before != nullptr && before != tables) revision_.edits.push_back({before, draft});
    }
  }

  // Inputs are compiled against one version of a chart, so they are compiled again when the chart is replaced.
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
  bool adds_charts_;
  Compilation& errors_;
  Revision revision_;
  NameTable<bool> defined_charts_;
  NameTable<bool> used_charts_;     // the charts that the new draft's agents table names
  std::size_t replaced_ = missing;  // the index of the loaded draft that the new one replaces
};

}  // namespace

Revision revise(WorldRuntime& world, const Draft* draft, const Programs& charts, RevisionKind kind,
                Compilation& errors) {
  world.require_idle();
  return RevisionBuilder{world, kind, errors}.run(draft, charts);
}

void report_game_warnings(WorldRuntime& world, const Compilation& errors) {
  for (const Diagnostic& warning : errors.game_warnings) world.report_once(warning);
  for (const Crowd& crowd : world.agents.crowds) {
    for (const Diagnostic& warning : crowd.program().game_warnings) world.report_once(warning);
  }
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
      snapshot.agents.crowds.emplace_back(std::move(crowd));
    }
    numbers[program.get()] = {program, static_cast<std::uint16_t>(number)};
  }
  const SharedVariables old = std::exchange(snapshot.shared, {});
  for (const auto& program : revision.programs) {
    snapshot.shared.add(*program, snapshot.clock.rate, host);
    snapshot.agents.sees_others = snapshot.agents.sees_others || program->code.sees_others();
  }
  snapshot.shared.keep_all(old);
  for (const auto& loaded : revision.drafts) {
    for (const WorldProgram::Chart& chart : loaded->compiled.charts)
      snapshot.agents.sees_others = snapshot.agents.sees_others || chart.code.sees_others();
  }
  snapshot.buckets.clear();
  snapshot.drafts = revision.drafts;
  snapshot.edits.edit() = revision.edits;
  EventTable& table = snapshot.mail.tables.event_table;
  for (const auto& loaded : revision.drafts) add_spellings(loaded->compiled, table);
  for (const auto& program : revision.programs) table.add_chart(*program);
}

std::string agent_row_text(const AgentRow& row) {
  return row.name + (row.is_group ? "#" + std::to_string(row.count) : "");
}

std::vector<std::string> agent_rows_of(const LoadedDrafts& drafts) {
  std::vector<std::string> rows;
  for (const auto& loaded : drafts) {
    for (const AgentRow& row : loaded->compiled.agents) rows.push_back(agent_row_text(row));
  }
  return rows;
}

void note_agent_rows(const std::vector<std::string>& before, const std::vector<std::string>& after, Changes& changes) {
  if (before.empty() || after.empty() ||
      std::equal(before.begin(), before.end(), after.begin(), after.end(), same_name))
    return;
  changes.lines.emplace_back("the list of agents has changed; that takes effect only in a new run");
}

}  // namespace stance::detail

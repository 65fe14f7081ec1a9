// Restores a world from a save. Everything is read into a snapshot first, so a refused save changes nothing.
#include <algorithm>
#include <unordered_set>

#include "persist/agent_transfer.hpp"
#include "persist/extras_format.hpp"
#include "persist/group_edits.hpp"
#include "persist/mail_format.hpp"
#include "persist/revision.hpp"
#include "persist/unknown_payloads.hpp"

namespace stance {
namespace detail {
namespace {

std::uint64_t agent_row_key(std::string_view row) { return hash_name(row.substr(0, row.find('#'))); }

bool uses_game_code(const ChartSchema& chart) {
  const auto is_bound = [](const ChartSchema::Variable& variable) { return variable.is_bound; };
  const auto has_locals = [](const ChartSchema::State& state) { return !state.locals.name.empty(); };
  return std::any_of(chart.variables.begin(), chart.variables.end(), is_bound) ||
         std::any_of(chart.states.begin(), chart.states.end(), has_locals);
}

class WorldRestorer {
 public:
  WorldRestorer(WorldRuntime& world, const Save& save, const Revision& revision, const std::vector<Role>& roles,
                Compilation& errors)
      : world_(world),
        revision_(revision),
        roles_(roles),
        errors_(errors),
        in_(save, SaveKind::world, world.clock().rate, errors),
        has_extras_(version_of(save) > 1) {
    agents_.crowd_numbers = world.agents.crowd_numbers;
    directory_.set_zone(world.options.zone);
    snapshot_.clock = world.clock();
    snapshot_.clock.tick = save.tick();
    snapshot_.clock.now = static_cast<double>(save.tick());
  }

  bool read() {
    snapshot_.seed = in_.fixed();
    snapshot_.stats = {in_.number(), in_.number(), in_.flag(), in_.flag()};
    agent_rows_ = in_.names();
    apply_revision(revision_, world_, snapshot_);
    read_charts();
    check_agent_rows();
    read_agents();
    read_namings();
    read_groups();
    read_mail();
    if (has_extras_ && !in_.failed()) {
      read_shared(in_, snapshot_.shared, changes_);
      read_spawn_history(in_, snapshot_);
    }
    if (!in_.failed()) agents_.in_order.for_each([&](AgentId id) { return keep_owner(id); });
    return in_.finish();
  }

  Changes commit() {
    Changes changes = std::move(changes_);
    for (const SavedChart& chart : charts_) {
      note_changes(chart.migration, chart.moved, changes);
      const Program& program = agents_.crowds[chart.crowd].program();
      if (agents_.find_crowd(program.name, 1) != missing) {
        errors_.warn_game(
            Cell{{}, program.source->name.place},
            "several charts are called " + quoted(program.name) +
                ", and a save tells them apart only by their order; give each a name of its own with Builder::named");
      }
      if (program.has_owner || !uses_game_code(chart.migration.from)) continue;
      errors_.warning(
          program.source->name,
          "the chart " + quoted(program.name) +
              " was saved with a game's C++, and goes on without it; in the game, give restore a Role for it");
    }
    note_agent_rows(agent_rows_, agent_rows_of(revision_.drafts), changes);
    apply_group_edits(nullptr, snapshot_, changes);
    transfer_.finish(snapshot_, roles_, world_);
    return changes;
  }

 private:
  struct SavedChart {
    Migration migration;
    std::uint16_t crowd;
    std::uint32_t agents_left;
    std::size_t moved = 0;
  };

  void read_charts() {
    std::vector<bool> is_taken(agents_.crowds.size());
    std::uint64_t agents = 0;
    std::uint64_t bytes = 0;
    for (std::uint32_t left = in_.count(); left > 0 && !in_.failed(); --left) {
      const ChartSchema schema = read_chart_schema(in_);
      const std::uint32_t earlier_of_name = in_.word();
      const std::size_t crowd = agents_.find_crowd(schema.name, earlier_of_name);
      const std::uint32_t count = in_.count(least_agent_bytes);
      if (crowd == missing && agents_.find_crowd(schema.name, 0) != missing) {
        in_.refuse("this save has " + counted(earlier_of_name + std::size_t{1}, "different chart") + " called " +
                   quoted(schema.name) + ", and this world fewer; give a Role for each, in their order");
      }
      if (agents_.crowds.empty()) {
        in_.refuse("this world has no charts yet; give restore the draft, or a Role for the chart " +
                   quoted(schema.name));
      }
      if (crowd == missing)
        in_.refuse("this save is for another world: there is no chart " + quoted(schema.name) + " here");
      if (in_.failed() || !in_.expect(!is_taken[crowd], "a chart is there twice")) return;
      is_taken[crowd] = true;
      const Program& program = agents_.crowds[crowd].program();
      charts_.push_back({{schema, program, Origin::save}, static_cast<std::uint16_t>(crowd), count});
      if (charts_.back().migration.is_unrelated()) {
        in_.refuse("this save is for another world: its chart " + quoted(schema.name) +
                   " has no state or variable in common with the one here");
      }
      if ((agents += count) > world_.options.max_agents) {
        in_.refuse("this save has too many agents: the limit is " + with_commas(world_.options.max_agents) +
                   " (max_agents)");
      }
      if ((bytes += count * agent_bytes(program)) > world_.options.max_agent_bytes)
        in_.refuse(too_much_memory(world_.options.max_agent_bytes));
      if (!in_.failed()) agents_.crowds[crowd].reserve(count);
    }
  }

  void check_agent_rows() {
    std::unordered_set<std::uint64_t> here;
    for (const std::string& row : agent_rows_of(revision_.drafts)) here.insert(agent_row_key(row));
    const auto is_here = [&](const std::string& row) { return here.contains(agent_row_key(row)); };
    if (agent_rows_.empty() || here.empty() || std::any_of(agent_rows_.begin(), agent_rows_.end(), is_here)) return;
    in_.refuse("this save is for another world: none of its agents, such as " + quoted(agent_rows_[0]) +
               ", is in this one");
  }

  void read_agents() {
    const auto last_id = static_cast<std::uint32_t>(in_.number(missing - 1));
    for (std::uint32_t block = 0; block <= last_id / ids_per_block && !in_.failed(); ++block) {
      for (std::uint32_t left = in_.count(); left > 0 && !in_.failed(); --left) {
        const AgentId id{block * ids_per_block + in_.index(ids_per_block)};
        if (in_.expect(id.number > directory_.last_id() && id.number <= last_id, "agents are out of order"))
          read_agent(id);
      }
    }
    for (const SavedChart& chart : charts_) in_.expect(chart.agents_left == 0, "agents are missing");
    if (!in_.failed()) directory_.skip(last_id - directory_.last_id());
  }

  void read_agent(AgentId id) {
    const std::uint32_t number = in_.index(charts_.size());
    if (in_.failed()) return;
    SavedChart& chart = charts_[number];
    read_saved_agent(chart.migration.from, snapshot_.clock, world_.payload_types, in_, saved_);
    in_.expect(saved_.status != Status::absent || snapshot_.stats.halted, "an agent has not started");
    if (in_.failed() || !in_.expect(chart.agents_left-- > 0, "there are more agents than it says")) return;
    directory_.skip(id.number - 1 - directory_.last_id());
    directory_.locate(directory_.add(1))->crowd = chart.crowd;
    chart.moved += transfer_.add(id, {}, saved_, chart.migration, snapshot_) ? 1U : 0U;
  }

  // If no role gives owners, a saved agent takes the owner of the present agent with the same name. If it has no name,
  // the id must be the same.
  bool keep_owner(AgentId id) {
    const AgentLocation location = *directory_.locate(id);
    Crowd& crowd = agents_.crowds[location.crowd];
    if (!crowd.program().has_owner || find_owner_for(roles_, agents_, location.crowd) != nullptr) return true;
    std::string name;
    directory_.append_name(id, name);
    const bool is_named = directory_.naming_of(id) != nullptr || world_.agents.directory.naming_of(id) != nullptr;
    const Agent present = world_.agents.agent(is_named ? world_.agents.directory.find(name) : id);
    if (present.program != nullptr && same_name(present.program->name, crowd.program().name) &&
        have_same_owner(*present.program, crowd.program())) {
      crowd.set_owner(location.row, world_.agents.owner(present.id));
      return true;
    }
    in_.refuse("the saved agent " + quoted(name) + " has no owner here; give restore a Role for the chart " +
               quoted(crowd.program().name));
    return false;
  }

  void read_namings() {
    std::uint64_t next_free = 1;
    for (std::uint32_t left = in_.count(3); left > 0 && !in_.failed(); --left) {
      const AgentId first{in_.word()};
      const std::string_view name = in_.name();
      const std::uint32_t members = in_.word();
      in_.expect(first.number >= next_free, "names are out of order");
      next_free = std::uint64_t{first.number} + std::max(members, 1U);
      in_.expect(members > 0 ? next_free - 1 <= directory_.last_id()
                             : directory_.locate(first) != nullptr && !directory_.find(hash_name(name)),
                 "a name has no agent");
      if (!in_.failed()) directory_.name(first, {std::string{name}, std::max(members, 1U), members > 0});
    }
  }

  void read_groups() {
    for (std::uint32_t number = 1, groups = in_.count(9); number <= groups; ++number) {
      if (!in_.expect(directory_.group_number(in_.fixed()) == number, "a group is there twice")) return;
      std::uint64_t next_free = 1;
      for (std::uint32_t left = in_.count(2); left > 0; --left) {
        const Range run{in_.word(), in_.word()};
        const bool is_valid =
            run.first >= next_free && !run.empty() && directory_.everyone().contains({run.first}, run.count);
        if (!in_.expect(is_valid, "a group has members that are not there")) return;
        directory_.join(number, {run.first}, run.count);
        next_free = std::uint64_t{run.first} + run.count;
      }
    }
  }

  void read_mail() {
    MailQueue mail;
    mail.event_table().add_spellings(in_.names());
    mail.event_table().add_table(snapshot_.mail.tables.event_table);
    MailFormat format{world_.payload_types};
    for (std::uint32_t left = in_.count(7); left > 0 && !in_.failed(); --left) {
      const std::int64_t wait = static_cast<std::int64_t>(in_.number(std::uint64_t{1} << 54U)) + postponed_wait;
      const std::uint32_t members = in_.word();
      const std::uint32_t to = members > 0 ? in_.index(directory_.groups().end()) : in_.word();
      Letter letter = mail.make_letter(to, members > 0, format.read(in_));
      letter.weight = std::max(members, 1U);
      mail.post(letter, wait);
    }
    if (mail.pending() > world_.options.max_letters && !snapshot_.stats.halted) {
      in_.refuse("this save has too much mail: the limit is " + with_commas(world_.options.max_letters) +
                 " letters (max_letters)");
    }
    mail.capture(snapshot_.mail);
  }

  WorldRuntime& world_;
  const Revision& revision_;
  const std::vector<Role>& roles_;
  Compilation& errors_;
  SaveReader in_;
  bool has_extras_;
  Changes changes_;
  WorldSnapshot snapshot_;
  AgentStore& agents_ = snapshot_.agents;
  AgentDirectory& directory_ = agents_.directory;
  std::vector<std::string> agent_rows_;
  std::vector<SavedChart> charts_;
  SavedAgent saved_;
  AgentTransfer transfer_;
};

// `draft` may be null.
Result<Changes> restore_world(WorldRuntime& world, const Save& save, const Draft* draft,
                              const std::vector<Role>& roles) {
  const ExactFloats exact;
  Compilation errors;
  const Revision revision = revise(world, draft, programs_of(roles), RevisionKind::restore, errors);
  if (errors.failed()) return Result<Changes>{errors.sorted()};
  WorldRestorer restorer{world, save, revision, roles, errors};
  if (!restorer.read()) return Result<Changes>{errors.sorted()};
  Changes changes;
  const Command command = draft != nullptr ? Command{{}, command::Load{}} : Command{{}, command::Restore{}};
  world.record(command, [&] { changes = restorer.commit(); });
  report_game_warnings(world, errors);
  return Result<Changes>{std::move(changes), errors.sorted()};
}

}  // namespace
}  // namespace detail

void detail::keep_unknown_payloads(World& world) { runtime_of(world).payload_types.keeps_unknown = true; }

Result<Changes> World::restore(const Save& save, const std::vector<Role>& roles) {
  return detail::restore_world(*runtime_, save, nullptr, roles);
}

Result<Changes> World::restore(const Save& save, const Draft& draft, const std::vector<Role>& roles) {
  return detail::restore_world(*runtime_, save, &draft, roles);
}

}  // namespace stance

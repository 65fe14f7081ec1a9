// Restoring a world. All is read into an image first, so that a refused save changes nothing.
#include <algorithm>
#include <unordered_set>

#include "persist/changes.hpp"
#include "persist/mail_format.hpp"
#include "persist/revision.hpp"
#include "persist/ward.hpp"
#include "persist/world_format.hpp"

namespace stance {
namespace detail {
namespace {

constexpr std::size_t least_agent_bytes = 15;

std::uint64_t cast_key(std::string_view row) { return hash_name(row.substr(0, row.find('#'))); }

bool shows_cpp(const Outline& chart) {
  const auto is_bound = [](const Outline::Variable& variable) { return variable.is_bound; };
  const auto has_locals = [](const Outline::State& state) { return !state.locals.name.empty(); };
  return std::any_of(chart.variables.begin(), chart.variables.end(), is_bound) ||
         std::any_of(chart.states.begin(), chart.states.end(), has_locals);
}

class WorldRestorer {
 public:
  WorldRestorer(WorldRuntime& world, const Save& save, const Revision& revision, const std::vector<Role>& roles,
                Diagnostics& errors)
      : world_(world),
        revision_(revision),
        roles_(roles),
        errors_(errors),
        in_(save, SaveKind::world, world.clock().rate, errors),
        image_(world.blank_image()) {
    image_.clock.tick = save.tick();
    image_.clock.now = static_cast<double>(save.tick());
  }

  bool read() {
    image_.seed = in_.fixed();
    image_.tally = {in_.number(), in_.number(), in_.flag(), in_.flag()};
    cast_ = in_.names();
    put_in(revision_, world_, image_);
    read_charts();
    check_cast();
    read_agents();
    read_namings();
    read_groups();
    read_mail();
    if (!in_.failed()) image_.owned.for_each([&](AgentId id) { return keep_owner(id); });
    return in_.finish();
  }

  Changes commit() {
    Changes changes;
    for (const SavedChart& chart : charts_) {
      note_changes(chart.migration, chart.moved, changes);
      const Program& program = image_.crowds[chart.crowd].program();
      if (program.has_owner || !shows_cpp(chart.migration.from())) continue;
      errors_.warning(
          program.source->name,
          "the chart " + quoted(program.name) +
              " was saved with a game's C++, and goes on without it; in the game, give restore a Role for it");
    }
    note_cast(cast_, revision_.stagings, changes);
    ward_.discharge(image_, roles_, world_);
    return changes;
  }

 private:
  struct SavedChart {
    Migration migration;
    std::uint16_t crowd;
    std::uint32_t agents_left;

    std::size_t moved = 0;
  };

  std::size_t find_crowd(std::string_view name, std::uint32_t earlier_namesakes) const {
    for (std::size_t crowd = 0; crowd < image_.crowds.size(); ++crowd) {
      if (same_name(image_.crowds[crowd].program().name, name) && earlier_namesakes-- == 0) return crowd;
    }
    return missing;
  }

  void read_charts() {
    std::vector<bool> is_taken(image_.crowds.size());
    std::uint64_t agents = 0;
    std::uint64_t bytes = 0;
    for (std::uint32_t left = in_.count(); left > 0 && !in_.failed(); --left) {
      const Outline outline = read_outline(in_);
      const std::uint32_t earlier_namesakes = in_.word();
      const std::size_t crowd = find_crowd(outline.name, earlier_namesakes);
      const std::uint32_t count = in_.count(least_agent_bytes);
      if (crowd == missing && find_crowd(outline.name, 0) != missing) {
        in_.refuse("this save has " + counted(earlier_namesakes + std::size_t{1}, "different chart") + " called " +
                   quoted(outline.name) + ", and this world fewer; give a Role for each, in their order");
      }
      if (image_.crowds.empty()) {
        in_.refuse("this world has no charts yet; give restore the draft, or a Role for the chart " +
                   quoted(outline.name));
      }
      if (crowd == missing)
        in_.refuse("this save is for another world: there is no chart " + quoted(outline.name) + " here");
      if (in_.failed() || !in_.expect(!is_taken[crowd], "a chart is there twice")) return;
      is_taken[crowd] = true;
      const Program& program = image_.crowds[crowd].program();
      charts_.push_back({{outline, program, Origin::save}, static_cast<std::uint16_t>(crowd), count});
      if (charts_.back().migration.matching().is_stranger()) {
        in_.refuse("this save is for another world: its chart " + quoted(outline.name) +
                   " has no state or variable in common with the one here");
      }
      if ((agents += count) > world_.options().max_agents) {
        in_.refuse("this save has too many agents: the limit is " + with_commas(world_.options().max_agents) +
                   " (max_agents)");
      }
      if ((bytes += count * agent_bytes(program)) > world_.options().max_agent_bytes)
        in_.refuse(too_much_memory(world_.options()));
      if (!in_.failed()) image_.crowds[crowd].reserve(count);
    }
  }

  void check_cast() {
    std::unordered_set<std::uint64_t> here;
    for (const std::string& row : cast_of(revision_.stagings)) here.insert(cast_key(row));
    const auto is_here = [&](const std::string& row) { return here.contains(cast_key(row)); };
    if (cast_.empty() || here.empty() || std::any_of(cast_.begin(), cast_.end(), is_here)) return;
    in_.refuse("this save is for another world: none of its agents, such as " + quoted(cast_[0]) + ", is in this one");
  }

  void read_agents() {
    Roster& roster = image_.roster;
    const auto last_id = static_cast<std::uint32_t>(in_.number(missing - 1));
    for (std::uint32_t block = 0; block <= last_id / ids_per_block && !in_.failed(); ++block) {
      for (std::uint32_t left = in_.count(); left > 0 && !in_.failed(); --left) {
        const AgentId id{block * ids_per_block + in_.index(ids_per_block)};
        if (in_.expect(id.number > roster.last_id() && id.number <= last_id, "agents are out of order")) read_agent(id);
      }
    }
    for (const SavedChart& chart : charts_) in_.expect(chart.agents_left == 0, "agents are missing");
    if (!in_.failed()) roster.skip(last_id - roster.last_id());
  }

  void read_agent(AgentId id) {
    const std::uint32_t number = in_.index(charts_.size());
    if (in_.failed()) return;
    SavedChart& chart = charts_[number];
    read_portrait(chart.migration.from(), image_.clock.now, in_, portrait_);
    in_.expect(portrait_.status != Status::absent || image_.tally.halted, "an agent has not started");
    if (in_.failed() || !in_.expect(chart.agents_left-- > 0, "there are more agents than it says")) return;
    image_.roster.skip(id.number - 1 - image_.roster.last_id());
    image_.roster.address(image_.roster.enrol(1))->crowd = chart.crowd;
    if (image_.crowds[chart.crowd].program().has_owner) image_.owned.add(id, 1);
    chart.moved += ward_.admit(id, nullptr, portrait_, chart.migration, image_) ? 1U : 0U;
  }

  // Without a role, an agent takes the owner of the present one with its name or, if it has none, its id.
  bool keep_owner(AgentId id) {
    const Address address = *image_.roster.address(id);
    Crowd& crowd = image_.crowds[address.crowd];
    if (find_owner_for(roles_, crowd.program()) != nullptr) return true;
    std::string name;
    image_.roster.append_name(id, name);
    const bool is_named = image_.roster.naming_of(id) != nullptr || world_.roster().naming_of(id) != nullptr;
    const Agent present = world_.agent(is_named ? world_.roster().find(name) : id);
    if (present.program != nullptr && same_name(present.program->name, crowd.program().name) &&
        have_same_owner(*present.program, crowd.program())) {
      crowd.set_owner(address.row, present.owner);
      return true;
    }
    in_.refuse("the saved agent " + quoted(name) + " has no owner here; give restore a Role for the chart " +
               quoted(crowd.program().name));
    return false;
  }

  void read_namings() {
    Roster& roster = image_.roster;
    std::uint64_t next_free = 1;
    for (std::uint32_t left = in_.count(3); left > 0 && !in_.failed(); --left) {
      const AgentId first{in_.word()};
      const std::string_view name = in_.name();
      const std::uint32_t members = in_.word();
      in_.expect(first.number >= next_free, "names are out of order");
      next_free = std::uint64_t{first.number} + std::max(members, 1U);
      in_.expect(members > 0 ? next_free - 1 <= roster.last_id()
                             : roster.address(first) != nullptr && !roster.find(hash_name(name)),
                 "a name has no agent");
      if (!in_.failed()) roster.name(first, {std::string{name}, std::max(members, 1U), members > 0});
    }
  }

  void read_groups() {
    Roster& roster = image_.roster;
    for (std::uint32_t number = 1, groups = in_.count(9); number <= groups; ++number) {
      if (!in_.expect(roster.group_number(in_.fixed()) == number, "a group is there twice")) return;
      std::uint64_t next_free = 1;
      for (std::uint32_t left = in_.count(2); left > 0; --left) {
        const Range run{in_.word(), in_.word()};
        const bool is_sound =
            run.first >= next_free && !run.empty() && roster.group(Roster::everyone).contains({run.first}, run.count);
        if (!in_.expect(is_sound, "a group has members that are not there")) return;
        roster.group(number).add({run.first}, run.count);
        next_free = std::uint64_t{run.first} + run.count;
      }
    }
  }

  void read_mail() {
    PostOffice post;
    post.signals().learn_spellings(in_.names());
    post.signals().learn(image_.post.ledger.signals);
    MailFormat format{world_.options().payloads};
    SavedMessage message;
    for (std::uint32_t left = in_.count(7); left > 0 && !in_.failed(); --left) {
      const std::int64_t wait = static_cast<std::int64_t>(in_.number(std::uint64_t{1} << 54U)) + left_over;
      const std::uint32_t members = in_.word();
      Letter letter{};
      letter.to_group = members > 0;
      letter.weight = std::max(members, 1U);
      letter.to = members > 0 ? in_.index(image_.roster.group_keys().size()) : in_.word();
      format.read(in_, message);
      letter.sender = message.sender;
      letter.type = static_cast<std::uint32_t>(message.type) & 7U;
      letter.value = message.type == Type::object ? post.enclose(message.payload) : message.value;
      letter.signal = post.signals().number(message.events, sequence_key(message.events)) & Letter::max_signal;
      post.post(letter, wait);
    }
    if (post.pending() > world_.options().max_letters && !image_.tally.halted) {
      in_.refuse("this save has too much mail: the limit is " + with_commas(world_.options().max_letters) +
                 " letters (max_letters)");
    }
    post.capture(image_.post);
  }

  WorldRuntime& world_;
  const Revision& revision_;
  const std::vector<Role>& roles_;
  Diagnostics& errors_;
  SaveReader in_;
  WorldImage image_;
  std::vector<std::string> cast_;
  std::vector<SavedChart> charts_;
  Portrait portrait_;
  Ward ward_;
};

}  // namespace

Result<Changes> restore_world(WorldRuntime& world, const Save& save, const Draft* draft,
                              const std::vector<Role>& roles) {
  const ExactFloats exact;
  Compilation errors;
  const Revision revision = revise(world, draft, programs_of(roles), true, errors);
  if (errors.failed()) return Result<Changes>{errors.sorted()};
  WorldRestorer restorer{world, save, revision, roles, errors};
  if (!restorer.read()) return Result<Changes>{errors.sorted()};
  const Testimony testimony{world.witness(), draft != nullptr ? Deed::Kind::load : Deed::Kind::restore};
  Changes changes = restorer.commit();
  return Result<Changes>{std::move(changes), errors.sorted()};
}

}  // namespace detail

Result<Changes> World::restore(const Save& save, const std::vector<Role>& roles) {
  return detail::restore_world(*runtime_, save, nullptr, roles);
}

Result<Changes> World::restore(const Save& save, const Draft& draft, const std::vector<Role>& roles) {
  return detail::restore_world(*runtime_, save, &draft, roles);
}

}  // namespace stance

// Swapping edited charts into a running world.
#include <algorithm>

#include "persist/changes.hpp"
#include "persist/revision.hpp"
#include "persist/ward.hpp"

namespace stance {
namespace detail {
namespace {

std::vector<std::string> inputs_of(const Stagings& stagings) {
  std::vector<std::string> cells;
  for (const auto& staging : stagings) {
    for (const InputDraft& input : tables_of(staging->draft).inputs) {
      for (const Cell* cell : {&input.at, &input.agent, &input.event, &input.value, &input.action})
        cells.push_back(cell->text);
    }
  }
  return cells;
}

void migrate_crowd(std::size_t number, WorldRuntime& world, WorldImage& image, Ward& ward, Changes& changes) {
  Crowd& old = *world.crowd(number);
  const Program& program = image.crowds[number].program();
  Portraitist portraitist{old.program()};
  const Migration migration{portraitist.outline(), program, Origin::reload};
  image.crowds[number].reserve(old.size());
  std::size_t moved = 0;
  for (const AgentId id : old.ids()) {
    const Agent agent = world.agent(id);
    moved += ward.admit(id, agent.owner, portraitist.take(agent), migration, image) ? 1U : 0U;
  }
  note_edits(old.program(), program, migration, world.clock(), world, changes);
  note_changes(migration, moved, changes);
}

void check_fit(const Revision& revision, WorldRuntime& world, Compilation& errors) {
  std::uint64_t bytes = 0;
  std::uint64_t bytes_before = 0;
  for (std::size_t number = 0; number < world.crowds(); ++number) {
    const Crowd& crowd = *world.crowd(number);
    const Program& program = *revision.programs[number];
    bytes += crowd.size() * agent_bytes(program);
    bytes_before += crowd.size() * agent_bytes(crowd.program());
    if (have_same_owner(crowd.program(), program)) continue;
    errors.error(program.source->name,
                 "this " + quoted(program.name) + " is for another type of owner than the one that is running");
  }
  if (bytes > std::max<std::uint64_t>(bytes_before, world.options().max_agent_bytes)) {
    errors.error(Place{}, too_much_memory(world.options()));
  }
}

Result<Changes> reload_world(WorldRuntime& world, const Draft* draft, const Programs& charts) {
  const ExactFloats exact;
  Compilation errors;
  const Revision revision = revise(world, draft, charts, false, errors);
  if (!errors.failed()) check_fit(revision, world, errors);
  if (errors.failed()) return Result<Changes>{errors.sorted()};

  const Testimony testimony{world.witness(), Deed::Kind::load};
  WorldImage image;
  world.capture(image);
  put_in(revision, world, image);
  Changes changes;
  Ward ward;
  bool replaces_any = false;
  for (std::size_t number = 0; number < world.crowds(); ++number) {
    if (&world.crowd(number)->program() == revision.programs[number].get()) continue;
    migrate_crowd(number, world, image, ward, changes);
    replaces_any = true;
  }
  if (draft != nullptr && !replaces_any)
    errors.warning(Cell{{}, tables_of(*draft).origin}, "this world runs none of these charts");
  note_cast(cast_of(world.stagings()), revision.stagings, changes);
  if (inputs_of(world.stagings()) != inputs_of(revision.stagings)) changes.lines.emplace_back("changed the inputs");
  ward.discharge(image, {}, world);
  return Result<Changes>{std::move(changes), errors.sorted()};
}

}  // namespace
}  // namespace detail

Result<Changes> World::reload(const Draft& draft) { return detail::reload_world(*runtime_, &draft, {}); }

Result<Changes> World::replace(const std::shared_ptr<const detail::Program>& program) {
  detail::require(program != nullptr, "a World cannot take a chart that was moved from");
  detail::Suggestion suggestion{program->name};
  for (std::size_t number = 0; number < runtime_->crowds(); ++number) {
    const std::string& name = runtime_->crowd(number)->program().name;
    if (detail::same_name(name, program->name)) return detail::reload_world(*runtime_, nullptr, {program});
    suggestion.consider(name);
  }
  detail::Diagnostics errors;
  errors.error(program->source->name,
               "this world has no chart called " + detail::quoted(program->name) + suggestion.text());
  return Result<Changes>{errors.sorted()};
}

}  // namespace stance

#include "testing/repeatable_world.hpp"

#include <algorithm>

#include "compiler/checks/checks.hpp"
namespace stance::detail {

RepeatableWorld::RepeatableWorld(const WorldOptions& options) : world_(reporting_here(options)) {}

WorldOptions RepeatableWorld::reporting_here(WorldOptions options) {
  options.parallel_for = {};
  options.report = [this](const Diagnostic& diagnostic) {
    std::optional<Diagnostic>& first = diagnostic.severity == Severity::error ? error_ : warning_;
    if (!first) first = diagnostic;
  };
  return options;
}

std::shared_ptr<LoadedDraft> RepeatableWorld::compile(const Draft& draft, const std::vector<Role>& roles,
                                                      Compilation& errors) {
  return prepare_draft(world_, draft, programs_of(roles), errors);
}

void RepeatableWorld::use(const std::shared_ptr<const LoadedDraft>& draft, std::vector<Role> roles) {
  roles_ = std::move(roles);
  world_.run_step([&] { add_draft(world_, draft); });
  take_snapshot(world_, before_start_);
}

void RepeatableWorld::restart(std::uint64_t seed, const MoreInputs& more_inputs) {
  restore_snapshot(world_, before_start_, {});
  forget_reports();
  world_.seed = seed;
  world_.run_step([&] { start_draft(world_, *world_.drafts.back(), roles_, more_inputs); });
}

void RepeatableWorld::forget_reports() {
  world_.forget_reports();
  error_.reset();
  warning_.reset();
}

void warn_of_unhandled_inputs(const LoadedDraft& draft, Diagnostics& warnings) {
  const WorldDraft& tables = tables_of(draft.draft);
  if (tables.inputs.empty()) return;
  Diagnostics found;
  for (const Diagnostic& warning : checks::run(draft.compiled, &tables, found)) {
    const std::string place = warning.cell.empty() ? warning.file : warning.file + ':' + warning.cell;
    const auto input = std::find_if(tables.inputs.begin(), tables.inputs.end(), [&](const InputDraft& row) {
      return !row.event.blank() && row.event.text == warning.text && place_text(row.event.place) == place;
    });
    if (input != tables.inputs.end())
      warnings.warning(input->event, std::string_view{input->event.text}.substr(warning.offset, warning.length),
                       warning.message);
  }
}

}  // namespace stance::detail

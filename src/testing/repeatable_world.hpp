// A world that runs one compiled draft again and again from its start.
#pragma once

#include "persist/snapshot.hpp"
#include "world/loading.hpp"

namespace stance::detail {

class RepeatableWorld {
 public:
  /// It keeps the reports of each run, and uses no threads.
  explicit RepeatableWorld(const WorldOptions& options);

  /// If `errors` gets any, the result must not run. Any number of such worlds with the same rate can run it at once.
  std::shared_ptr<LoadedDraft> compile(const Draft& draft, const std::vector<Role>& roles, Compilation& errors);
  /// Call it once, before the first `restart`.
  void use(const std::shared_ptr<const LoadedDraft>& draft, std::vector<Role> roles = {});
  /// Forgets the last run, and runs tick 0.
  void restart(std::uint64_t seed, const MoreInputs& more_inputs = {});

  WorldRuntime& world() { return world_; }
  /// The first of each since `restart` or `forget_reports`.
  const std::optional<Diagnostic>& error() const { return error_; }
  const std::optional<Diagnostic>& warning() const { return warning_; }
  void forget_reports();

 private:
  WorldOptions reporting_here(WorldOptions options);

  std::optional<Diagnostic> error_;
  std::optional<Diagnostic> warning_;
  WorldRuntime world_;
  WorldSnapshot before_start_;
  std::vector<Role> roles_;
};

/// Adds what `check` says of the events of the draft's inputs. A misspelt event would let a test or a proof succeed.
void warn_of_unhandled_inputs(const LoadedDraft& draft, Diagnostics& warnings);

}  // namespace stance::detail

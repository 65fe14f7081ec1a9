// Works out which charts and drafts a world will have after a reload or a restore, without changing the world.
#pragma once

#include <vector>

#include "persist/snapshot.hpp"
#include "stance/save.hpp"
#include "world/loading.hpp"

namespace stance::detail {

struct Revision {
  Programs programs;  // by crowd. Charts that the world does not have yet come last.
  LoadedDrafts drafts;
  std::vector<DraftEdit> edits;
};

/// A restore adds the charts whose names the world does not know, and a reload ignores them.
enum class RevisionKind { restore, reload };

/// Each of `charts`, and each chart of the draft, replaces the world's chart of the same name. `draft` may be null.
Revision revise(WorldRuntime& world, const Draft* draft, const Programs& charts, RevisionKind kind,
                Compilation& errors);

/// Call it after a restore or a reload. It reports the warnings that the game must hear of, unless it has already.
void report_game_warnings(WorldRuntime& world, const Compilation& errors);

/// Gives a snapshot the revision's drafts and shared variables, and an empty crowd for each chart that is new or has
/// been replaced.
void apply_revision(const Revision& revision, Host& host, WorldSnapshot& snapshot);

/// Returns the name and any count of a row of the agents table, such as "bob" or "mob#3".
std::string agent_row_text(const AgentRow& row);
/// Returns that for each row of each draft.
std::vector<std::string> agent_rows_of(const LoadedDrafts& drafts);
/// Adds a line to `changes` if two lists from agent_rows_of differ.
void note_agent_rows(const std::vector<std::string>& before, const std::vector<std::string>& after, Changes& changes);

}  // namespace stance::detail

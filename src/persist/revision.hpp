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
};

/// What to do with a chart whose name the world does not know.
enum class UnknownChartPolicy { add, ignore };

/// Each of `charts`, and each chart of the draft, replaces the world's charts of the same name. `draft` may be null.
Revision revise(WorldRuntime& world, const Draft* draft, const Programs& charts, UnknownChartPolicy new_charts,
                Compilation& errors);

/// Gives a snapshot the revision's drafts, and an empty crowd for each chart that is new or has been replaced.
void apply_revision(const Revision& revision, Host& host, WorldSnapshot& snapshot);

/// Returns the name and any count of each row of the agents tables, such as "bob" or "mob#3".
std::vector<std::string> agent_rows_of(const LoadedDrafts& drafts);
/// Adds a line to `changes` if the drafts' agents tables differ from `before`.
void note_agent_rows(const std::vector<std::string>& before, const LoadedDrafts& drafts, Changes& changes);

}  // namespace stance::detail

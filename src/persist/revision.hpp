// Works out which charts and inputs a world has once a draft, or some charts, have been swapped in.
#pragma once

#include <vector>

#include "persist/snapshot.hpp"
#include "stance/save.hpp"
#include "world/roles.hpp"

namespace stance::detail {

struct Revision {
  Programs programs;  // by crowd; those that the world lacks come last
  LoadedDrafts drafts;
};

/// Each of `charts` replaces those of its name, and so do the charts of the draft, which may be null. Only with
/// `adopts` does the world also gain those that it lacks. The world itself does not change.
Revision revise(WorldRuntime& world, const Draft* draft, const Programs& charts, bool adopts, Compilation& errors);

/// Gives an snapshot the revision's inputs, and an empty crowd for each chart that it lacks or has another version of.
void apply_revision(const Revision& revision, Host& host, WorldSnapshot& snapshot);

/// Such as "bob" or "mob#3" for each row of the agents tables: a name, and after it any count.
std::vector<std::string> agent_rows_of(const LoadedDrafts& drafts);
/// Says so if the two differ.
void note_agent_rows(const std::vector<std::string>& before, const LoadedDrafts& drafts, Changes& changes);

}  // namespace stance::detail

// Works out which charts and inputs a world has once a draft, or some charts, have been swapped in.
#pragma once

#include <vector>

#include "stance/save.hpp"
#include "world/roles.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

struct Revision {
  Programs programs;  // by crowd; those that the world lacks come last
  Stagings stagings;
};

/// Each of `charts` replaces those of its name, and so do the charts of the draft, which may be null. Only with
/// `adopts` does the world also gain those that it lacks. The world itself does not change.
Revision revise(WorldRuntime& world, const Draft* draft, const Programs& charts, bool adopts, Compilation& errors);

/// Gives an image the revision's inputs, and an empty crowd for each chart that it lacks or has another version of.
void put_in(const Revision& revision, Host& host, WorldImage& image);

/// Such as "bob" or "mob#3" for each row of the agents tables: a name, and after it any count.
std::vector<std::string> cast_of(const Stagings& stagings);
/// Says so if the two differ.
void note_cast(const std::vector<std::string>& before, const Stagings& stagings, Changes& changes);

}  // namespace stance::detail

// One strip of the town's map, as a World of its own. It knows nothing of how its batches reach the other zones.
#pragma once

#include <optional>
#include <stance/world.hpp>
#include <string>
#include <vector>

#include "town/routes.hpp"

namespace zones {

/// What all zones of a town must agree on.
struct Plan {
  int zones = 4;
  int people = 100'000;
  std::uint64_t seed = 0;
};

/// All that one zone sends to one zone after one tick, as bytes.
using Batch = std::string;

/// How much has left a zone since its process started, and the time that the zone has spent on what left and arrived.
struct Traffic {
  std::int64_t count = 0;
  std::int64_t bytes = 0;
  double seconds = 0;
};

/// Every function throws if the engine reports an error.
class Zone {
 public:
  /// With no save, the zone starts with the people whose home is in it.
  Zone(const stance::Draft& sheets, const Plan& plan, int number, const std::optional<stance::Save>& save = {});
  Zone(const Zone&) = delete;
  Zone& operator=(const Zone&) = delete;

  /// Runs one tick. Returns a batch for each zone, this one included.
  std::vector<Batch> step();
  /// Takes the batch that each zone has made for this one after the same tick, in the order of the zones.
  void receive(const std::vector<Batch>& batches);

  std::int64_t tick() const { return world_.tick(); }
  /// Call it after `receive`. The world is then all that the zone needs to go on.
  stance::Save save() const;
  /// The hash, the totals of the residents' variables and the traffic, as one line of JSON.
  std::string report();

 private:
  struct Letter {
    std::string to;
    std::string bytes;
  };

  int zone_of(town::Vec2 point) const;
  void spawn_residents();
  void keep_letter(std::string_view to, const stance::Message& message);
  /// Writes where each person is. Returns, for each zone, those who have walked into it from this one.
  std::vector<std::vector<stance::AgentId>> update_positions();
  void insert(const std::string& bytes);
  void throw_if_errors() const;

  Plan plan_;
  int number_;
  std::string errors_;
  stance::World world_;
  town::Routes routes_;
  std::vector<Letter> outbox_;
  Traffic agents_;
  Traffic letters_;
  double step_seconds_ = 0;
};

}  // namespace zones

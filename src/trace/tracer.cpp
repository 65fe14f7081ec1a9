// How a tracer comes to observe a world or a machine.
#include <utility>

#include "chart/access.hpp"
#include "step/solo.hpp"
#include "trace/lookout.hpp"
#include "world/simulation.hpp"

namespace stance {

Tracer::Tracer(TracerOptions options) : chronicle_(std::make_shared<detail::Chronicle>(std::move(options))) {}

std::string Tracer::json() const { return chronicle_->json(); }

ObserverId World::observe(const Tracer& tracer) {
  simulation_->require_idle();
  return simulation_->observers().add(
      std::make_shared<detail::Lookout>(detail::Access::chronicle(tracer), std::nullopt), simulation_->turn());
}

ObserverId detail::MachineCore::observe(const Tracer& tracer, std::string_view name) {
  return solo().observers().add(std::make_shared<Lookout>(Access::chronicle(tracer), std::string{name}), solo().turn());
}

}  // namespace stance

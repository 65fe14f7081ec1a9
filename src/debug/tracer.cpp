// Connects a Tracer to a world or a machine.
#include <utility>

#include "debug/trace_recorder.hpp"
#include "runtime/machine_runtime.hpp"
#include "world/world_runtime.hpp"

namespace stance {

Tracer::Tracer(TracerOptions options) : trace_(std::make_shared<detail::TraceLog>(std::move(options))) {}

std::string Tracer::json() const { return trace_->json(); }

ObserverId World::observe(const Tracer& tracer) {
  runtime_->require_idle();
  return runtime_->observers().add(std::make_shared<detail::TraceRecorder>(tracer.trace_, runtime_->agents.directory),
                                   runtime_->interpreter.context);
}

ObserverId detail::MachineCore::observe(const Tracer& tracer, std::string_view name) {
  const BorrowedRuntime runtime{*this};
  return runtime->context().observers.add(std::make_shared<TraceRecorder>(tracer.trace_, std::string{name}),
                                          runtime->context());
}

}  // namespace stance

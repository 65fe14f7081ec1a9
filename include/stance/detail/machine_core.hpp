// The part of a Machine that is not a template.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "stance/detail/x11.hpp"
#include "stance/draft.hpp"
#include "stance/message.hpp"
#include "stance/record.hpp"
#include "stance/save.hpp"

namespace stance {
struct MachineOptions;
class Tracer;
}  // namespace stance

namespace stance::detail {

struct Program;
class MachineRuntime;

/// A chart, and the owner that it runs on.
struct OwnerAndChart {
  void* owner = nullptr;        // its address as the machine's Owner type
  void* chart_owner = nullptr;  // its address as the chart's Owner type, which may be a base class
  std::shared_ptr<const Program> program{};
};

/// Each `owner` is the address of the machine's Owner.
class MachineCore {
 public:
  MachineCore() noexcept;
  MachineCore(const MachineCore& other);
  MachineCore(MachineCore&& other) noexcept;
  MachineCore& operator=(const MachineCore& other);
  MachineCore& operator=(MachineCore&& other) noexcept;
  ~MachineCore();

  void start(const OwnerAndChart& chart, MachineOptions&& options);
  void stop(void* owner);
  void tick(void* owner);
  void update(void* owner, double dt);
  bool send(void* owner, const Event& event);
  bool send(void* owner, std::span<const Event> events, const SendOptions& options);
  void cancel(const EventSet& events);
  bool go(void* owner, const Name& state, std::optional<History> history);
  bool back(void* owner);

  bool in(const Name& state) const;
  std::string_view current() const;
  std::string_view previous() const;
  std::vector<std::string_view> states() const;
  Status status() const;
  std::optional<Value> get(void* owner, const Name& variable, OptionAs option_as) const;
  bool set(void* owner, const Name& variable, const Value& value);

  void freeze(double seconds);
  void set_timescale(double scale);
  bool frozen() const { return next_timescale() == 0; }
  /// The time scale of the next tick. It is 0 if the machine will miss that tick, and 1 if it is not running.
  float next_timescale() const;

  std::uint64_t hash(void* owner) const;
  Result<Save> save() const;
  Result<Changes> restore(const OwnerAndChart& chart, const Save& save, MachineOptions&& options);
  Result<Changes> reload(const OwnerAndChart& chart, Exits exits);
  Result<Changes> reload(void* owner, const Draft& draft, Exits exits);
  void start_recording(void* owner, const RecordingOptions& options);
  Result<Save> stop_recording(void* owner);

  ObserverId observe(Observer observer, bool all_records);
  ObserverId observe(const Tracer& tracer, std::string_view name);
  void forget(ObserverId observer);

  MachineRuntime& runtime();

 private:
  bool started() const;
  void require_idle() const;

  std::unique_ptr<MachineRuntime> runtime_;  // null until it is needed
};

}  // namespace stance::detail

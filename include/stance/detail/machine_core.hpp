// The part of a Machine that is not a template.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "stance/detail/machine_data.hpp"
#include "stance/detail/runtime_or_tick.hpp"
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

struct Agent;
struct Program;

/// A chart, and the owner that it runs on.
struct OwnerAndChart {
  void* owner = nullptr;        // its address as the machine's Owner type
  void* chart_owner = nullptr;  // its address as the chart's Owner type, which may be a base class
  std::shared_ptr<const Program> program{};
};

/// Each `owner` is the address of the machine's Owner.
///
/// Most calls need only the MachineData. The others borrow a MachineRuntime from the chart's pool. A machine keeps that
/// for as long as it holds anything, such as observers or mail.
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
  Status status() const { return data_.status; }
  bool is_compiled() const;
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

  bool started() const { return data_.setup() != nullptr; }

 private:
  friend class BorrowedRuntime;
  friend class DirectRun;

  Agent agent(void* owner) const;
  inline void tick(void* owner, const double* dt);
  inline void start_tick(void* owner, const double* dt, const DirectTick& tick, unsigned char* slots);
  void find_tick_and_run(void* owner, const double* dt);
  const DirectTick* find_tick();
  inline bool take_event(void* owner, const Event& event, const DirectTick& tick, float dt);
  bool find_tick_and_send(void* owner, const Event& event);
  bool interpret_event(void* owner, const Event& event);
  void tick_with_runtime(void* owner, std::optional<double> dt);
  void require_idle() const;
  void take_runtime(MachineSetup* setup) const;
  void return_runtime_if_unused() const;

  // Borrowing changes these, but not what they mean.
  mutable MachineData data_;
  mutable RuntimeOrTick runtime_;
};

}  // namespace stance::detail

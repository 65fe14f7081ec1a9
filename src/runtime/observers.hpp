// Those who are told what agents do.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "stance/record.hpp"

namespace stance::detail {

class Probe;
class ExecutionContext;

/// One may be added or removed while they are being told; one that is added hears the next record first.
class Observers {
 public:
  /// Without `whole_trace` it hears only of changes.
  ObserverId add(Observer observer, bool whole_trace);
  /// `turn` is the one that holds these observers.
  ObserverId add(std::shared_ptr<Probe> probe, const ExecutionContext& turn);
  void remove(ObserverId id);

  bool want_trace() const { return tracing_ > 0; }
  bool want_changes() const { return !entries_.empty(); }
  const std::vector<Probe*>& probes() const { return probes_; }
  void tell(const Record& record);

 private:
  struct Entry {
    ObserverId id;
    Observer observer;
    bool whole_trace;
    bool removed = false;
    Probe* probe = nullptr;  // which its observer owns
  };

  void sweep();

  std::vector<std::unique_ptr<Entry>> entries_;  // an observer must stay put while it runs
  std::vector<Probe*> probes_;
  std::uint64_t last_id_ = 0;
  std::size_t tracing_ = 0;
  int telling_ = 0;
  bool needs_sweep_ = false;
};

}  // namespace stance::detail

// The list of observers of a world or a machine.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "stance/record.hpp"

namespace stance::detail {

class TraceListener;
class ExecutionContext;

/// An observer may be added or removed during `notify`. One that is added then starts with the next record.
class Observers {
 public:
  /// With `only`, it gets just the records of that type.
  ObserverId add(Observer observer, std::optional<Record::Type> only = {});
  /// `context` is the one that holds these observers.
  ObserverId add(std::shared_ptr<TraceListener> listener, const ExecutionContext& context);
  void remove(ObserverId id);

  bool want_all_records() const { return want_all_records_ > 0; }
  bool want_changes() const { return want_changes_ > 0; }
  bool empty() const { return entries_.empty(); }
  const std::vector<TraceListener*>& listeners() const { return listeners_; }
  /// Without `is_for_all`, only those observers get it that asked for its type.
  void notify(const Record& record, bool is_for_all = true);

 private:
  struct Entry {
    ObserverId id;
    Observer observer;
    std::optional<Record::Type> only;
    bool removed = false;
    TraceListener* listener = nullptr;  // which its observer owns
  };

  void sweep();

  std::vector<std::unique_ptr<Entry>> entries_;  // An observer must keep its address while it runs.
  std::vector<TraceListener*> listeners_;
  std::uint64_t last_id_ = 0;
  std::size_t want_all_records_ = 0;
  std::size_t want_changes_ = 0;
  int notifying_ = 0;
  bool needs_sweep_ = false;
};

}  // namespace stance::detail

// The list of observers of a world or a machine.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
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
  void remove_finished_tracers();

  /// While tracers are muted, only `tracers` tells of them.
  void mute_tracers(bool are_muted) {
    listeners_ = are_muted ? std::span<TraceListener* const>{} : std::span{tracers_};
  }
  bool are_tracers_muted() const { return listeners_.size() < tracers_.size(); }

  bool want_all_records() const { return want_all_records_ + listeners_.size() > 0; }
  bool want_changes() const { return want_changes_ + listeners_.size() > 0; }
  /// Whether an observer other than a tracer gets records of this type.
  bool want_without_tracers(Record::Type type) const;
  bool empty() const { return entries_.empty(); }
  bool was_used() const { return last_id_ != 0; }
  std::span<TraceListener* const> listeners() const { return listeners_; }
  std::span<TraceListener* const> tracers() const { return tracers_; }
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
  std::vector<TraceListener*> tracers_;
  std::span<TraceListener* const> listeners_;
  std::uint64_t last_id_ = 0;
  // These two do not count tracers.
  std::size_t want_all_records_ = 0;
  std::size_t want_changes_ = 0;
  int notifying_ = 0;
  bool needs_sweep_ = false;
};

/// Mutes the tracers, if there are any, for as long as it lives.
class MutedTracers {
 public:
  MutedTracers(Observers& observers, bool mutes)
      : observers_(mutes && !observers.listeners().empty() ? &observers : nullptr) {
    if (observers_ != nullptr) observers_->mute_tracers(true);
  }
  MutedTracers(const MutedTracers&) = delete;
  MutedTracers& operator=(const MutedTracers&) = delete;
  ~MutedTracers() {
    if (observers_ != nullptr) observers_->mute_tracers(false);
  }

 private:
  Observers* observers_;
};

}  // namespace stance::detail

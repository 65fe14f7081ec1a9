#include "runtime/observers.hpp"

#include <algorithm>
#include <utility>

#include "runtime/trace_listener.hpp"

namespace stance::detail {

ObserverId Observers::add(Observer observer, std::optional<Record::Type> only) {
  require(static_cast<bool>(observer), "an observer must not be empty");
  const ObserverId id{++last_id_};
  entries_.push_back(std::make_unique<Entry>(Entry{id, std::move(observer), only}));
  if (!only) ++want_all_records_;
  if (!only || only == Record::Type::change) ++want_changes_;
  return id;
}

ObserverId Observers::add(std::shared_ptr<TraceListener> listener, const ExecutionContext& context) {
  const ObserverId id{++last_id_};
  TraceListener* const tracer = tracers_.emplace_back(listener.get());
  Observer observer = [listener = std::move(listener), &context](const Record& record) {
    listener->on_record(context, record);
  };
  entries_.push_back(std::make_unique<Entry>(Entry{id, std::move(observer), {}, false, tracer}));
  mute_tracers(false);
  return id;
}

bool Observers::want_without_tracers(Record::Type type) const {
  return std::any_of(entries_.begin(), entries_.end(), [&](const std::unique_ptr<Entry>& entry) {
    return !entry->removed && entry->listener == nullptr && entry->only.value_or(type) == type;
  });
}

void Observers::remove(ObserverId id) {
  for (const std::unique_ptr<Entry>& entry : entries_) {
    if (entry->id != id || entry->removed) continue;
    entry->removed = needs_sweep_ = true;
    if (entry->listener != nullptr) {
      const bool are_muted = are_tracers_muted();
      std::erase(tracers_, entry->listener);
      mute_tracers(are_muted);
      continue;
    }
    if (!entry->only) --want_all_records_;
    if (!entry->only || entry->only == Record::Type::change) --want_changes_;
  }
  sweep();
}

void Observers::remove_finished_tracers() {
  for (std::size_t index = entries_.size(); index > 0;) {
    const Entry& entry = *entries_[--index];
    if (entry.listener != nullptr && entry.listener->is_finished) remove(entry.id);
    index = std::min(index, entries_.size());
  }
}

void Observers::notify(const Record& record, bool is_for_all) {
  ++notifying_;
  // NOLINTNEXTLINE(modernize-loop-convert): an observer may add another, which moves the list
  for (std::size_t index = 0, count = entries_.size(); index < count; ++index) {
    const Entry& entry = *entries_[index];
    if (entry.listener != nullptr && listeners_.empty()) continue;
    if (!entry.removed && (entry.only ? entry.only == record.type : is_for_all)) entry.observer(record);
  }
  --notifying_;
  if (needs_sweep_) sweep();
}

void Observers::sweep() {
  if (notifying_ > 0 || !std::exchange(needs_sweep_, false)) return;
  std::erase_if(entries_, [](const std::unique_ptr<Entry>& entry) { return entry->removed; });
}

}  // namespace stance::detail

#include "runtime/observers.hpp"

#include <utility>

#include "runtime/trace_listener.hpp"

namespace stance::detail {

ObserverId Observers::add(Observer observer, bool whole_trace) {
  require(static_cast<bool>(observer), "an observer must not be empty");
  const ObserverId id{++last_id_};
  entries_.push_back(std::make_unique<Entry>(Entry{id, std::move(observer), whole_trace}));
  if (whole_trace) ++tracing_;
  return id;
}

ObserverId Observers::add(std::shared_ptr<Probe> probe, const ExecutionContext& turn) {
  probes_.push_back(probe.get());
  const ObserverId id =
      add([probe = std::move(probe), &turn](const Record& record) { probe->hear(turn, record); }, true);
  entries_.back()->probe = probes_.back();
  return id;
}

void Observers::remove(ObserverId id) {
  for (const std::unique_ptr<Entry>& entry : entries_) {
    if (entry->id != id || entry->removed) continue;
    entry->removed = needs_sweep_ = true;
    if (entry->whole_trace) --tracing_;
    std::erase(probes_, entry->probe);
  }
  sweep();
}

void Observers::tell(const Record& record) {
  ++telling_;
  // NOLINTNEXTLINE(modernize-loop-convert): an observer may add another, which moves the list
  for (std::size_t index = 0, count = entries_.size(); index < count; ++index) {
    const Entry& entry = *entries_[index];
    if (!entry.removed && (entry.whole_trace || record.type == Record::Type::change)) entry.observer(record);
  }
  --telling_;
  sweep();
}

void Observers::sweep() {
  if (telling_ > 0 || !std::exchange(needs_sweep_, false)) return;
  std::erase_if(entries_, [](const std::unique_ptr<Entry>& entry) { return entry->removed; });
}

}  // namespace stance::detail

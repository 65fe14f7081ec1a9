#include "world/batching/scheduler.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <numeric>

namespace stance::detail {
namespace {

constexpr std::size_t most_tasks = 64;
constexpr std::uint32_t woken_per_job = 2 * block_rows;

bool overlaps(const StateBuckets::Chunk& chunk, const Range* ids) {
  return ids == nullptr || (chunk.highest_id >= ids->first && chunk.lowest_id < ids->first + ids->count);
}

// After an edit, agents may still keep messages although their chart has no row that defers. Its analysis then takes
// for granted that no row for an event runs during a tick.
bool keeps_unforeseen_messages(Crowd& crowd) {
  return !crowd.program().has_defer_rules && !crowd.program().ticks_in_order && !crowd.release_kept_if_empty();
}

// A stable radix sort. For a large crowd it is several times faster than std::stable_sort.
template <class T>
void sort_by_agent(std::vector<T>& items, std::vector<T>& spare) {
  if (std::is_sorted(items.begin(), items.end(), [](const T& a, const T& b) { return a.agent < b.agent; })) return;
  spare.resize(items.size());
  std::uint32_t all_bits = 0;
  for (const T& item : items) all_bits |= item.agent;
  constexpr unsigned most_bits = 10;  // in one pass
  const auto bits = static_cast<unsigned>(std::bit_width(all_bits));
  const unsigned passes = (bits + most_bits - 1) / most_bits;
  const unsigned digit_bits = (bits + passes - 1) / passes;
  std::array<std::uint32_t, 1U << most_bits> room;
  const std::span<std::uint32_t> places = std::span{room}.first(std::size_t{1} << digit_bits);
  for (unsigned shift = 0; shift < bits; shift += digit_bits) {
    const auto place_of = [&](const T& item) -> auto& { return places[item.agent >> shift & (places.size() - 1)]; };
    std::fill(places.begin(), places.end(), 0);
    for (const T& item : items) ++place_of(item);
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const T& item : items) spare[place_of(item)++] = item;
    items.swap(spare);
  }
}

}  // namespace

void BatchScheduler::capture(Snapshot& snapshot) const {
  snapshot.resize(buckets_.size());
  for (std::size_t crowd = 0; crowd < buckets_.size(); ++crowd) {
    if (buckets_[crowd] == nullptr) {
      snapshot[crowd].reset();
    } else {
      buckets_[crowd]->capture(snapshot[crowd] ? *snapshot[crowd] : snapshot[crowd].emplace());
    }
  }
}

void BatchScheduler::restore(const Snapshot& snapshot) {
  buckets_.resize(snapshot.size());
  for (std::size_t crowd = 0; crowd < snapshot.size(); ++crowd) {
    if (!snapshot[crowd]) continue;
    if (buckets_[crowd] == nullptr)
      buckets_[crowd] = std::make_unique<StateBuckets>(crowds_[crowd], directory_, world_.clock);
    buckets_[crowd]->restore(*snapshot[crowd]);
  }
}

void BatchScheduler::forget() {
  buckets_.clear();
  workers_.clear();
}

bool BatchScheduler::begin_tick() {
  const std::uint32_t fewest = buckets_.empty() ? 100 : 50;
  const auto is_large = [&](const Crowd& crowd) { return !crowd.program().ticks_in_order && crowd.size() >= fewest; };
  if (is_off() || (!world_.observers.tracers().empty() && !traced_.is_selective()) ||
      std::none_of(crowds_.begin(), crowds_.end(), is_large) ||
      std::any_of(crowds_.begin(), crowds_.end(), keeps_unforeseen_messages)) {
    buckets_.clear();
    return false;
  }
  while (buckets_.size() < crowds_.size()) {
    Crowd& crowd = crowds_[buckets_.size()];
    buckets_.push_back(
        crowd.program().ticks_in_order ? nullptr : std::make_unique<StateBuckets>(crowd, directory_, world_.clock));
  }
  return true;
}

bool BatchScheduler::is_worthwhile(Range ids) const {
  constexpr std::size_t fewest = 64;
  const std::uint32_t agents = ids.count < fewest ? 0 : directory_.everyone().count_in(ids);
  if (agents < fewest) return false;
  std::size_t rows = 0;
  for (const std::unique_ptr<StateBuckets>& buckets : buckets_) {
    if (buckets == nullptr) continue;
    for (const StateBuckets::Chunk& chunk : buckets->chunks())
      rows += overlaps(chunk, &ids) ? chunk.ends.back() - chunk.ends[0] : 0;
  }
  return rows / fewest < agents;
}

void BatchScheduler::tick(const Range* ids) {
  const auto for_chunks = [&](Job::Kind kind, auto wants) {
    for (const std::unique_ptr<StateBuckets>& buckets : buckets_) {
      if (buckets == nullptr) continue;
      for (StateBuckets::Chunk& chunk : buckets->chunks()) {
        if (wants(chunk) && overlaps(chunk, ids)) jobs_.push_back({kind, buckets.get(), &chunk});
      }
    }
    run_jobs(ids);
  };
  for_chunks(Job::Kind::sort_chunk, [](const StateBuckets::Chunk& chunk) { return chunk.has_misplaced; });
  set_traced_agents_aside(ids);

  for (const std::unique_ptr<StateBuckets>& buckets : buckets_) {
    if (buckets == nullptr) continue;
    std::uint32_t first = size_of(woken_);
    buckets->wake(ids, woken_);
    if (const std::vector<std::uint32_t>& skipped = buckets->skipped_rows; !skipped.empty()) {
      const auto is_traced = [&](std::uint32_t row) {
        return row <= skipped.back() && std::binary_search(skipped.begin(), skipped.end(), row);
      };
      const auto added = woken_.begin() + static_cast<std::ptrdiff_t>(first);
      woken_.erase(std::remove_if(added, woken_.end(), is_traced), woken_.end());
    }
    for (; first < woken_.size(); first += woken_per_job) {
      jobs_.push_back(
          {Job::Kind::tick_woken, buckets.get(), nullptr, {first, std::min(woken_per_job, size_of(woken_) - first)}});
    }
  }
  run_jobs(ids);
  woken_.clear();

  for_chunks(Job::Kind::tick_chunk, [](const StateBuckets::Chunk& chunk) { return chunk.ends[0] < chunk.ends.back(); });
  run_commands();
}

// The world ticks each of them itself, when its turn comes among the commands.
void BatchScheduler::set_traced_agents_aside(const Range* ids) {
  for (const std::unique_ptr<StateBuckets>& buckets : buckets_) {
    if (buckets != nullptr) buckets->skipped_rows.clear();
  }
  for (const AgentId id : traced_.ids()) {
    const AgentLocation* location = directory_.locate(id);
    if (location == nullptr || location->row == missing || buckets(location->crowd) == nullptr ||
        (ids != nullptr && !ids->contains(id.number)))
      continue;
    std::vector<std::uint32_t>& rows = buckets(location->crowd)->skipped_rows;
    rows.insert(std::upper_bound(rows.begin(), rows.end(), location->row), location->row);
    first_worker().interpreter().commands.push({id, command::FinishTick{TickStage::global_rules}});
  }
}

Worker& BatchScheduler::first_worker() {
  if (workers_.empty()) workers_.push_back(std::make_unique<Worker>(world_.host, world_.clock.rate));
  return *workers_[0];
}

void BatchScheduler::prepare(Worker& worker) const {
  worker.interpreter().prepare(world_, batching_ == Batching::best   ? best_kernels()
                                       : batching_ == Batching::avx2 ? avx2_kernels()
                                                                     : portable_kernels());
}

BlockInterpreter& BatchScheduler::prepared_interpreter() {
  prepare(first_worker());
  return first_worker().interpreter();
}

void BatchScheduler::run_jobs(const Range* ids) {
  if (jobs_.empty()) return;
  // Agents that never settle or send without end must not fill the memory before run_commands can stop them.
  constexpr std::size_t most_commands = 4'000'000;
  const Batch batch{ids, woken_, std::min<std::size_t>(4 * StateBuckets::chunk_rows, most_commands / jobs_.size())};
  const std::size_t tasks = parallel_for_ ? std::min(jobs_.size(), most_tasks) : 1;
  while (workers_.size() < tasks) workers_.push_back(std::make_unique<Worker>(world_.host, world_.clock.rate));

  // Each task takes jobs until none is left, so the work is shared evenly however many really run at once.
  std::atomic<std::size_t> next_job{0};
  const auto work = [&](std::size_t task) {
    const ExactFloats exact;
    Worker& worker = *workers_[task];
    prepare(worker);
    for (std::size_t job = next_job++; job < jobs_.size(); job = next_job++) worker.run(jobs_[job], batch);
  };
  tasks == 1 ? work(0) : parallel_for_(tasks, std::cref(work));
  require(next_job >= jobs_.size(), "parallel_for must run every task before it returns");
  for (std::size_t task = 0; task < tasks; ++task) workers_[task]->apply_results(on_end_);
  jobs_.clear();
}

// Runs the commands of all workers in the order of the agents' ids. Those of one agent are in one buffer, in order.
void BatchScheduler::run_commands() {
  order_.clear();
  for (const std::unique_ptr<Worker>& worker : workers_) {
    const CommandBuffer& commands = worker->interpreter().commands;
    for (std::size_t index = 0; index < commands.size(); ++index) {
      const Command& command = commands[index];
      const auto* notify = std::get_if<command::NotifyOfChanges>(&command.action);
      if (notify == nullptr) order_.push_back({command.agent.number, 0, &command});
      for (std::uint32_t change = 0; notify != nullptr && change < notify->changes.size(); ++change)
        order_.push_back({notify->changes[change].agent.number, change, &command});
    }
  }
  sort_by_agent(order_, spare_order_);
  Record record{.type = Record::Type::change, .tick = world_.clock.tick};
  for (const CommandIndex& next : order_) {
    const auto* notify = std::get_if<command::NotifyOfChanges>(&next.command->action);
    if (notify == nullptr) {
      world_.host.execute(*next.command);
      continue;
    }
    const command::Change& change = notify->changes[next.change];
    record.agent = change.agent;
    record.state = (*notify->tree)[change.state].path;
    record.previous = (*notify->tree)[change.previous].path;
    const MutedTracers muted{world_.observers, true};  // No agent of a batch is traced.
    world_.observers.notify(record);
  }
  for (const std::unique_ptr<Worker>& worker : workers_) worker->interpreter().commands.clear();
}

void BatchScheduler::finish_tick() {
  for (const std::unique_ptr<StateBuckets>& buckets : buckets_) {
    if (buckets != nullptr) buckets->finish_tick();
  }
}

}  // namespace stance::detail

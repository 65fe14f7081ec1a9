#include "world/batch/batcher.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>

namespace stance::detail {
namespace {

constexpr std::size_t most_tasks = 64;
constexpr std::uint32_t woken_per_job = 2 * block_rows;

bool overlaps(const Shelves::Chunk& chunk, const Range* ids) {
  return ids == nullptr || (chunk.highest_id >= ids->first && chunk.lowest_id < ids->first + ids->count);
}

// Stable, and several times quicker than std::stable_sort on a crowd's worth.
template <class T>
void sort_by_agent(std::vector<T>& items, std::vector<T>& spare) {
  if (std::is_sorted(items.begin(), items.end(), [](const T& a, const T& b) { return a.agent < b.agent; })) return;
  spare.resize(items.size());
  for (unsigned shift = 0; shift < 32; shift += 8) {
    std::array<std::size_t, 256> places{};
    for (const T& item : items) ++places[item.agent >> shift & 0xFFU];
    if (places[items[0].agent >> shift & 0xFFU] == items.size()) continue;
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    for (const T& item : items) spare[places[item.agent >> shift & 0xFFU]++] = item;
    items.swap(spare);
  }
}

}  // namespace

void Batcher::capture(Image& image) const {
  image.resize(shelves_.size());
  for (std::size_t crowd = 0; crowd < shelves_.size(); ++crowd) {
    if (shelves_[crowd] == nullptr) {
      image[crowd].reset();
    } else {
      shelves_[crowd]->capture(image[crowd] ? *image[crowd] : image[crowd].emplace());
    }
  }
}

void Batcher::restore(const Image& image) {
  shelves_.resize(image.size());
  for (std::size_t crowd = 0; crowd < image.size(); ++crowd) {
    if (!image[crowd]) continue;
    if (shelves_[crowd] == nullptr) shelves_[crowd] = std::make_unique<Shelves>(*crowds_[crowd], roster_, 0);
    shelves_[crowd]->restore(*image[crowd]);
  }
}

void Batcher::forget() {
  shelves_.clear();
  workers_.clear();
}

bool Batcher::begin_tick() {
  const std::uint32_t fewest = shelves_.empty() ? 100 : 50;
  const auto is_large = [&](const auto& crowd) { return !crowd->program().has_owner && crowd->size() >= fewest; };
  if (batching_ == Batching::off || !world_.observers.probes().empty() ||
      std::none_of(crowds_.begin(), crowds_.end(), is_large)) {
    shelves_.clear();
    return false;
  }
  while (shelves_.size() < crowds_.size()) {
    Crowd& crowd = *crowds_[shelves_.size()];
    shelves_.push_back(crowd.program().has_owner ? nullptr
                                                 : std::make_unique<Shelves>(crowd, roster_, world_.clock.tick));
  }
  return true;
}

bool Batcher::pays(Range ids) const {
  constexpr std::size_t fewest = 64;
  if (ids.count < fewest) return false;
  std::size_t rows = 0;
  for (const std::unique_ptr<Shelves>& shelves : shelves_) {
    if (shelves == nullptr) continue;
    for (const Shelves::Chunk& chunk : shelves->chunks())
      rows += overlaps(chunk, &ids) ? chunk.ends.back() - chunk.ends[0] : 0;
  }
  return rows / fewest < ids.count;
}

void Batcher::tick(const Range* ids) {
  const auto for_chunks = [&](Job::Kind kind, auto wants) {
    for (const std::unique_ptr<Shelves>& shelves : shelves_) {
      if (shelves == nullptr) continue;
      for (Shelves::Chunk& chunk : shelves->chunks()) {
        if (wants(chunk) && overlaps(chunk, ids)) jobs_.push_back({kind, shelves.get(), &chunk});
      }
    }
    run_jobs(ids);
  };
  for_chunks(Job::Kind::tidy, [](const Shelves::Chunk& chunk) { return chunk.has_strays; });

  for (const std::unique_ptr<Shelves>& shelves : shelves_) {
    if (shelves == nullptr) continue;
    std::uint32_t first = size_of(woken_);
    shelves->wake(ids, woken_);
    for (; first < woken_.size(); first += woken_per_job) {
      jobs_.push_back(
          {Job::Kind::tick_woken, shelves.get(), nullptr, {first, std::min(woken_per_job, size_of(woken_) - first)}});
    }
  }
  run_jobs(ids);
  woken_.clear();

  for_chunks(Job::Kind::tick_chunk, [](const Shelves::Chunk& chunk) { return chunk.ends[0] < chunk.ends.back(); });
  replay();
}

void Batcher::run_jobs(const Range* ids) {
  if (jobs_.empty()) return;
  // Agents that never settle, or a mail storm, must not fill the memory before the replay can end them.
  constexpr std::size_t most_entries = 8'000'000;
  const Batch batch{roster_, ids, woken_, std::min<std::size_t>(4 * Shelves::chunk_rows, most_entries / jobs_.size())};
  const Kernels& kernels = batching_ == Batching::best ? best_kernels() : portable_kernels();
  const std::size_t tasks = parallel_for_ ? std::min(jobs_.size(), most_tasks) : 1;
  while (workers_.size() < tasks) workers_.push_back(std::make_unique<Worker>(world_.host, world_.clock.rate));

  // Each task takes jobs until none is left, so the work is shared evenly however many really run at once.
  std::atomic<std::size_t> next_job{0};
  const auto work = [&](std::size_t task) {
    const ExactFloats exact;
    Worker& worker = *workers_[task];
    worker.stepper().prepare(world_, kernels);
    for (std::size_t job = next_job++; job < jobs_.size(); job = next_job++) worker.run(jobs_[job], batch);
  };
  tasks == 1 ? work(0) : parallel_for_(tasks, std::cref(work));
  require(next_job >= jobs_.size(), "parallel_for must run every task before it returns");
  for (std::size_t task = 0; task < tasks; ++task) workers_[task]->hand_in();
  jobs_.clear();
}

// All of an agent's entries are in one journal, in order.
void Batcher::replay() {
  order_.clear();
  for (std::uint32_t worker = 0; worker < workers_.size(); ++worker) {
    const std::span<const Entry> entries = workers_[worker]->stepper().journal().entries();
    for (std::uint32_t entry = 0; entry < entries.size(); ++entry)
      order_.push_back({entries[entry].agent.number, worker, entry});
  }
  sort_by_agent(order_, spare_order_);
  for (const Pointer& pointer : order_) {
    const Journal& journal = workers_[pointer.worker]->stepper().journal();
    const Entry& entry = journal.entries()[pointer.entry];
    if (entry.kind == Entry::Kind::rest) finish_(entry.agent, entry.rest);
    journal.replay(entry, crowds_[roster_.address(entry.agent)->crowd]->program().code, world_);
  }
  for (const std::unique_ptr<Worker>& worker : workers_) worker->stepper().journal().clear();
}

void Batcher::finish_tick() {
  for (const std::unique_ptr<Shelves>& shelves : shelves_) {
    if (shelves != nullptr) shelves->finish_tick();
  }
}

}  // namespace stance::detail

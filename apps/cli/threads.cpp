// Runs a world's parallel tasks on a pool of oneTBB threads.
#include "threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace stance::cli {
namespace {

class Pool {
 public:
  explicit Pool(int count)
      : limit_(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(count)), arena_(count) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  // Joins the worker threads, so that none is still running when `main` returns.
  ~Pool() {
    arena_.terminate();
    tbb::finalize(scheduler_, std::nothrow);
  }

  void run(std::size_t count, const std::function<void(std::size_t)>& task) {
    arena_.execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
  }

 private:
  tbb::task_scheduler_handle scheduler_{tbb::attach{}};
  tbb::global_control limit_;  // Without this, oneTBB warns if there are more threads than cores.
  tbb::task_arena arena_;
};

}  // namespace

int core_count() { return tbb::info::default_concurrency(); }

ParallelFor make_parallel_for(int count) {
  if (count == 1) return {};
  return [pool = std::make_shared<Pool>(count)](std::size_t tasks, const auto& task) { pool->run(tasks, task); };
}

}  // namespace stance::cli

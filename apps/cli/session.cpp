#include "session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "console.hpp"
#include "text.hpp"
#include "threads.hpp"

namespace stance::cli {
namespace {

constexpr std::uint64_t most_troubles = 5;  // Of each severity.

// The wall clock's part in a stretch of ticks: keeping pace and showing progress.
class Stopwatch {
 public:
  void wait_until(double seconds) const {
    // In slices, since a slow enough rate would overflow the clock's count.
    while (elapsed() < seconds) std::this_thread::sleep_for(Seconds{std::min(seconds - elapsed(), 60.0)});
  }

  void show_progress(std::int64_t done, std::int64_t total, Console& console) {
    const double now = elapsed();
    if (now < next_progress_) return;
    next_progress_ = now + 0.1;
    const double share = static_cast<double>(done) / static_cast<double>(total);
    console.show_progress(fmt::format("[{:<20}] {:3.0f}%  tick {} of {}, {:.0f}s left",
                                      std::string(static_cast<std::size_t>(share * 20), '#'), share * 100,
                                      with_commas(static_cast<std::uint64_t>(done)),
                                      with_commas(static_cast<std::uint64_t>(total)), now / share - now));
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  double elapsed() const { return Seconds{Clock::now() - start_}.count(); }

  Clock::time_point start_ = Clock::now();
  double next_progress_ = 0.5;  // A short run shows none.
};

}  // namespace

void Troubles::add(const Diagnostic& diagnostic) {
  const bool is_error = diagnostic.severity == Severity::error;
  any_error_ = any_error_ || is_error;
  if (++(is_error ? errors_ : warnings_) <= most_troubles) {
    held_.push_back(diagnostic);
  } else if (is_error) {
    last_error_ = diagnostic;
  }
}

void Troubles::write_held(Console& console) {
  console.report(held_);
  held_.clear();
}

void Troubles::summarise(Console& console) {
  const auto tell_rest = [&](std::uint64_t count, std::uint64_t shown, std::string_view noun) {
    if (count > shown) console.tell(fmt::format("stance: {} not shown\n", counted(count - shown, noun)));
  };
  tell_rest(warnings_, most_troubles, "more warning");
  tell_rest(errors_, most_troubles + 1, "more error");
  if (last_error_) console.report(*last_error_);
  last_error_.reset();
  errors_ = warnings_ = 0;
}

Session::Session(const RunCommand& command, Console& console)
    : command_(command),
      console_(console),
      world_({.rate = command.rate,
              .seed = command.seed,
              .parallel_for = on_threads(command.threads),
              .report = [this](const Diagnostic& diagnostic) { troubles_.add(diagnostic); }}) {
  // Nobody knows how long a typed run will be; leave room for a fair one.
  const std::int64_t last_tick = std::max<std::int64_t>(command.ticks, command.interactive ? 9'999 : 0);
  trace_ = command.format == Format::jsonl ? jsonl_trace(world_, console) : text_trace(world_, console, last_tick);
  if (command.format != Format::none) world_.observe([this](const Record& record) { trace_->record(record); });
}

bool Session::start(const Draft& draft) {
  const Result<> loaded = world_.load(draft);
  console_.report(loaded.diagnostics());
  if (loaded) end_tick();
  return static_cast<bool>(loaded);
}

void Session::advance(std::int64_t ticks) {
  Stopwatch stopwatch;
  for (std::int64_t done = 0; done < ticks && !over();) {
    ++done;
    if (command_.realtime) stopwatch.wait_until(static_cast<double>(done) / command_.rate);
    world_.step();
    end_tick();
    if (console_.can_show_progress()) stopwatch.show_progress(done, ticks, console_);
  }
  console_.erase_progress();
  troubles_.summarise(console_);
}

void Session::input(const Input& input) {
  console_.report(world_.input(input).diagnostics());
  catch_up();
  troubles_.summarise(console_);
}

ExitStatus Session::finish() {
  if (!status_is_current_) write_status();
  trace_->finish();
  return troubles_.any_error() || world_.halted() ? ExitStatus::failure : ExitStatus::success;
}

bool Session::over() const { return world_.halted() || console_.broken(); }

void Session::catch_up() {
  status_is_current_ = false;
  trace_->catch_up();
  troubles_.write_held(console_);
}

void Session::end_tick() {
  catch_up();
  if (command_.status_every > 0 && world_.tick() % command_.status_every == 0) write_status();
  if (command_.realtime || console_.output().terminal) console_.flush();
}

void Session::write_status() {
  if (command_.format != Format::none) trace_->status(world_.agents());
  status_is_current_ = true;
}

}  // namespace stance::cli

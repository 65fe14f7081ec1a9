// Handles SIGINT, SIGTERM and SIGHUP, so that a run can finish its tick before it ends.
#include "interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <initializer_list>

namespace stance::cli {
namespace {

std::atomic<int> caught = 0;
std::atomic<std::int64_t> caught_at_ms = 0;

void exit_by_signal(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// A second signal ends the program only if it comes a second or more after the first. Some programs, such as
// `timeout`, send the signal twice at once.
void on_signal(int signal) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now_ms = std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
  if (caught == 0) {
    caught_at_ms = now_ms;
    caught = signal;
  } else if (now_ms - caught_at_ms >= 1000) {
    exit_by_signal(signal);
  }
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // A background job ignores SIGINT, and `nohup` ignores SIGHUP.
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

bool interrupted() { return caught != 0; }

void reraise_interrupt() {
  if (interrupted()) exit_by_signal(caught);
}

}  // namespace stance::cli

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

void die_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// Some senders, such as `timeout`, signal twice at once, which is no sign of impatience.
void on_signal(int signal) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now_ms = std::int64_t{time.tv_sec} * 1000 + time.tv_nsec / 1'000'000;
  if (caught == 0) {
    caught_at_ms = now_ms;
    caught = signal;
  } else if (now_ms - caught_at_ms >= 1000) {
    die_by(signal);
  }
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // A shell has put it in the background.
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

bool interrupted() { return caught != 0; }

void pass_on_interrupt() {
  if (interrupted()) die_by(caught);
}

}  // namespace stance::cli

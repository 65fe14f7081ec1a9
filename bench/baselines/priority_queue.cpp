// The textbook dispatcher of delayed messages.
#include <functional>
#include <queue>

#include "agents.hpp"

namespace bench {
namespace {

class Chatter : public Implementation {
 public:
  explicit Chatter(int count) {
    for (int index = 1; index <= count; ++index) {
      talkers_.push_back({Seed{index}.h});
      send(static_cast<std::uint32_t>(index - 1));
    }
  }

  void tick() override {
    ++now_;
    while (letters_.top().order >> 40U <= now_) {
      const std::uint32_t to = letters_.top().to;
      letters_.pop();
      ++talkers_[to].heard;
      send(to);
    }
  }

  std::uint64_t checksum() override {
    std::uint64_t sum = 0;
    int index = 0;
    for (const Talker& talker : talkers_) sum += hash_of(++index, talker.heard);
    return sum;
  }

 private:
  struct Talker {
    int h;
    int heard = 0;
  };

  struct Letter {
    std::uint64_t order;  // the due tick, then the order of sending
    std::uint32_t to;
    std::uint32_t sender;

    bool operator>(const Letter& other) const { return order > other.order; }
  };

  void send(std::uint32_t to) {
    const auto delay = static_cast<std::uint64_t>(1 + (talkers_[to].h + talkers_[to].heard * 7919) % 600);
    letters_.push({(now_ + delay) << 40U | sent_++, to, to});
  }

  std::vector<Talker> talkers_;
  std::priority_queue<Letter, std::vector<Letter>, std::greater<>> letters_;
  std::uint64_t now_ = 0;
  std::uint64_t sent_ = 0;
};

const bool registered = register_implementation<Chatter>("chatter", "priority_queue");

}  // namespace
}  // namespace bench

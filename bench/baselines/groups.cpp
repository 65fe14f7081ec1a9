// Hand-written loops for the workloads in which agents see each other.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>
#include <vector>

#include "implementation.hpp"

namespace bench {

namespace {

// The random numbers of the agent with this id, as the manual defines them.
class Stream {
 public:
  explicit Stream(std::uint32_t id) : state_(mix(id - 1)) {}

  float between(float low, float high) {
    return low + (high - low) * (static_cast<float>(mix(state_ += 0x9E3779B97F4A7C15) >> 40U) * 0x1p-24F);
  }

 private:
  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EB;
    return bits ^ bits >> 31U;
  }

  std::uint64_t state_;
};

template <class Value>
std::uint64_t hash_of(std::uint32_t id, Value value) {
  std::uint32_t word = 0;
  std::memcpy(&word, &value, sizeof word);
  return hash_combine(id, word);
}

template <class Agent, class Value>
std::uint64_t checksum_of(const std::vector<Agent>& agents, std::uint32_t id, Value Agent::*checked) {
  std::uint64_t sum = 0;
  for (const Agent& agent : agents) sum += hash_of(id++, agent.*checked);
  return sum;
}

class Followers : public Implementation {
 public:
  explicit Followers(int count) {
    for (std::uint32_t id = 2; count > 0; --count) followers_.push_back({0, Stream{id++}.between(0.01F, 0.05F)});
  }

  void tick() override {
    const float leader = std::exchange(leader_, leader_ + 0.5F);
    const float wind = wind_ = 0.25F - wind_;
    for (Follower& follower : followers_) follower.x += (leader - follower.x) * follower.pull + wind;
  }

  std::uint64_t checksum() override { return checksum_of(followers_, 2, &Follower::x); }

 private:
  struct Follower {
    float x;
    float pull;
  };
  std::vector<Follower> followers_;
  float leader_ = 0;
  float wind_ = 0;
};

class Census : public Implementation {
 public:
  explicit Census(int count) {
    for (int index = 1; index <= count; ++index) citizens_.push_back({index % 100, 0});
  }

  void tick() override {
    int total = 0;
    for (const Citizen& citizen : citizens_) total += citizen.wealth > 10 ? citizen.wealth : 0;
    for (Citizen& citizen : citizens_) citizen = {(citizen.wealth * 5 + 3) % 101, total};
  }

  std::uint64_t checksum() override { return checksum_of(citizens_, 1, &Citizen::total); }

 private:
  struct Citizen {
    int wealth;
    int total;
  };
  std::vector<Citizen> citizens_;
};

struct Point {
  Point(Stream& stream, float side) : x(stream.between(0, side)), y(stream.between(0, side)) {}
  float squared_distance(Point other) const { return (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y); }

  float x;
  float y;
};

class Towers : public Implementation {
 public:
  explicit Towers(int count) {
    for (int id = 1; id <= count + 10'000; ++id) {
      Stream stream{static_cast<std::uint32_t>(id)};
      const Point place{stream, 1000};
      id <= count ? towers_.push_back({place, 0}) : enemies_.push_back(place);
    }
  }

  // It takes a square root only for an enemy that is nearer than all before it.
  void tick() override {
    for (Tower& tower : towers_) {
      const Point* nearest = enemies_.data();
      float least = tower.place.squared_distance(*nearest);
      for (const Point& enemy : enemies_) {
        const float squared = tower.place.squared_distance(enemy);
        if (squared >= least || std::sqrt(squared) >= std::sqrt(least)) continue;
        least = squared;
        nearest = &enemy;
      }
      tower.aim += nearest->y;
    }
    for (Point& enemy : enemies_) enemy.x += 0.125F;
  }

  std::uint64_t checksum() override { return checksum_of(towers_, 1, &Tower::aim); }

 private:
  struct Tower {
    Point place;
    float aim;
  };
  std::vector<Tower> towers_;
  std::vector<Point> enemies_;
};

// With `sends`, each walker posts a letter to each of its neighbours, and the letters are delivered afterwards.
template <bool sends>
class Walkers : public Implementation {
 public:
  explicit Walkers(int count) {
    const float side = std::sqrt(static_cast<float>(count)) * 5;
    cells_ = static_cast<std::size_t>(side / range) + 1;
    for (std::uint32_t id = 1; count > 0; --count) {
      Stream stream{id++};
      walkers_.push_back({{stream, side}, stream.between(-0.1F, 0.1F), 0});
    }
  }

  void tick() override {
    sort_into_cells();
    letters_.clear();
    for (std::uint32_t index = 0; index < walkers_.size(); ++index) {
      Walker& walker = walkers_[index];
      const std::size_t x = cell_of(walker.place.x);
      const std::size_t y = cell_of(walker.place.y);
      const auto known = static_cast<std::ptrdiff_t>(letters_.size());
      for (std::size_t line = std::max<std::size_t>(y, 1) - 1; line < std::min(y + 2, cells_); ++line) {
        const std::uint32_t end = starts_[line * cells_ + std::min(x + 2, cells_)];
        for (std::uint32_t other = starts_[line * cells_ + std::max<std::size_t>(x, 1) - 1]; other < end; ++other) {
          const bool is_near = std::sqrt(walker.place.squared_distance(sorted_[other].place)) < range;
          if (!sends) walker.met += is_near ? 1 : 0;
          if (sends && is_near && sorted_[other].index != index) letters_.push_back(sorted_[other].index);
        }
      }
      std::sort(letters_.begin() + known, letters_.end());  // Readers get their letters in the order of spawning.
      walker.place.x += walker.speed;
    }
    for (const std::uint32_t reader : letters_) ++walkers_[reader].met;
  }

  std::uint64_t checksum() override { return checksum_of(walkers_, 1, &Walker::met); }

 private:
  static constexpr float range = 10;

  struct Walker {
    Point place;
    float speed;
    int met;
  };
  struct Entry {
    Point place;
    std::uint32_t index;
  };

  std::size_t cell_of(float coordinate) const {
    return std::min(static_cast<std::size_t>(std::max(coordinate, 0.0F) / range), cells_ - 1);
  }
  std::size_t cell_of(Point place) const { return cell_of(place.y) * cells_ + cell_of(place.x); }

  void sort_into_cells() {
    starts_.assign(cells_ * cells_ + 2, 0);
    for (const Walker& walker : walkers_) ++starts_[cell_of(walker.place) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(walkers_.size(), {walkers_[0].place, 0});
    for (std::uint32_t index = 0; index < walkers_.size(); ++index)
      sorted_[starts_[cell_of(walkers_[index].place) + 1]++] = {walkers_[index].place, index};
  }

  std::vector<Walker> walkers_;
  std::size_t cells_;  // along each side
  std::vector<std::uint32_t> starts_;
  std::vector<Entry> sorted_;
  std::vector<std::uint32_t> letters_;
};

class Bullets : public Implementation {
 public:
  explicit Bullets(int count) : shots_(count / life) {}

  void tick() override {
    for (std::size_t index = 0; index < bullets_.size();) {
      Bullet& bullet = bullets_[index];
      bullet.x += bullet.speed;
      if (--bullet.life > 0) {
        ++index;
      } else {
        bullet = bullets_.back();
        bullets_.pop_back();
      }
    }
    for (int shot = 0; shot < shots_; ++shot) bullets_.push_back({++last_id_, 0, gun_.between(-1, 1), life});
  }

  std::uint64_t checksum() override {
    std::uint64_t sum = 0;
    for (const Bullet& bullet : bullets_) sum += hash_of(bullet.id, bullet.x);
    return sum;
  }

 private:
  static constexpr int life = 50;

  struct Bullet {
    std::uint32_t id;
    float x;
    float speed;
    int life;
  };
  std::vector<Bullet> bullets_;
  int shots_;
  Stream gun_{1};
  std::uint32_t last_id_ = 1;
};

const bool registered_groups = register_implementation<Followers>("followers", "loop") &&
                               register_implementation<Census>("census", "two loops") &&
                               register_implementation<Towers>("towers", "double loop") &&
                               register_implementation<Walkers<false>>("neighbours", "grid") &&
                               register_implementation<Walkers<true>>("alarms", "grid") &&
                               register_implementation<Bullets>("bullets", "pooled vector");

}  // namespace

}  // namespace bench

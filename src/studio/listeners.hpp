// Keeps a listener attached to a world, or one to each machine, although machines come and go.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "studio/target.hpp"

namespace stance::studio {

/// It holds no pointer to the game's objects. When it is destroyed, each of its listeners leaves at the next tick.
class Listeners {
 public:
  using Make = std::function<std::shared_ptr<detail::TraceListener>(std::uint32_t host)>;

  Listeners() = default;
  Listeners(const Listeners&) = delete;
  Listeners& operator=(const Listeners&) = delete;
  ~Listeners() { clear(); }

  void attach(Target& target, const Make& make) {
    std::erase_if(by_host_, [](const auto& entry) { return entry.second.expired(); });
    for (const std::uint32_t host : target.hosts()) {
      const std::shared_ptr<detail::TraceListener> known = by_host_[host].lock();
      if (known != nullptr && target.has_listener(host, *known)) continue;
      if (known != nullptr) known->is_finished = true;
      const std::shared_ptr<detail::TraceListener> listener = make(host);
      // The studio looks at few agents, and should not slow the others.
      listener->fully_traced_agents = 500;
      by_host_[host] = listener;
      target.add_listener(host, listener);
    }
  }

  void clear() {
    for (const auto& [host, listener] : std::exchange(by_host_, {})) {
      if (const std::shared_ptr<detail::TraceListener> alive = listener.lock()) alive->is_finished = true;
    }
  }

 private:
  std::map<std::uint32_t, std::weak_ptr<detail::TraceListener>> by_host_;
};

}  // namespace stance::studio

#include "session.hpp"

#include <cstdio>
#include <stdexcept>

namespace towers {

Session::Session(const std::filesystem::path& sheets, std::uint64_t seed, bool autoplay)
    : watcher_{sheets}, draft_{stance::load(sheets)}, seed_{seed}, autoplay_{autoplay} {
  std::fputs(to_string(draft_.diagnostics()).c_str(), stderr);
  if (!draft_) throw std::runtime_error{"the sheets cannot be read"};
  restart();
}

void Session::restart() {
  game_.emplace(draft_.value(), seed_);
  if (autoplay_) game_->start_bot();
}

void Session::poll() {
  if (const auto edited = watcher_.poll()) static_cast<void>(reload(*edited));
}

stance::Result<stance::Changes> Session::reload(const stance::Result<stance::Draft>& edited) {
  stance::Result<stance::Changes> changes = game_->reload(edited);
  if (changes) draft_ = edited;
  return changes;
}

}  // namespace towers

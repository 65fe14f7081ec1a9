// `Session`, which keeps a game together with the folder of sheets that it runs.
#pragma once

#include <stance/files.hpp>

#include "game.hpp"

namespace towers {

class Session {
 public:
  /// Throws if the sheets cannot run the game.
  Session(const std::filesystem::path& sheets, std::uint64_t seed, bool autoplay);

  Game& game() { return *game_; }
  void restart();
  /// Applies an edit of the sheets, if one has been saved. Call it on every frame.
  void poll();
  stance::Result<stance::Changes> reload(const stance::Result<stance::Draft>& edited);

 private:
  stance::Watcher watcher_;
  stance::Result<stance::Draft> draft_;  // the last one that was accepted
  std::uint64_t seed_;
  bool autoplay_;
  std::optional<Game> game_;
};

}  // namespace towers

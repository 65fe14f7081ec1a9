// Makes one tick turn out in every way that chance allows, when it is run again and again.
#pragma once

#include <string>
#include <vector>

#include "runtime/commands.hpp"
#include "runtime/draw_source.hpp"

namespace stance::detail {

/// It finds the results of a draw by searching the engine's own function, so it defines no rule of chance itself.
class DrawEnumerator final : public DrawSource {
 public:
  /// Each number is the top 32 bits of a draw.
  struct Draw {
    std::uint64_t first = 0;
    std::uint64_t last = 0;  // All from `first` to here have the same result.
    std::uint64_t next = 0;  // The one to try after them. It is 0 until the draw has been made.
    std::string agent{};     // only while names are noted
  };

  explicit DrawEnumerator(const Host& host) : host_(host) {}

  void note_names() { notes_names_ = true; }
  /// Call it before the first run of a tick.
  void begin() {
    draws_.clear();
    made_ = 0;
  }
  /// Call it after each run. Returns false if no other way is left.
  bool advance();
  std::uint64_t replace(AgentId agent, std::uint64_t draw, const DrawUse& use) override;

  /// Those of the last run.
  const std::vector<Draw>& draws() const { return draws_; }

  /// A draw that has too many results is tried with only a few. These count such draws.
  std::uint64_t sampled_floats = 0;
  std::uint64_t sampled_ints = 0;
  static constexpr std::uint32_t most_results = 1'000'000;

 private:
  void find_next(Draw& draw, const DrawUse& use);

  const Host& host_;
  std::vector<Draw> draws_;
  std::size_t made_ = 0;  // in this run
  bool notes_names_ = false;
};

}  // namespace stance::detail

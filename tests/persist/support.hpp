// What the tests of saving share.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <utility>

#include "stance/replay.hpp"
#include "support/play.hpp"

namespace stance::test {

/// The first error's message; empty if there is none.
template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "" : result.diagnostics().at(0).message;
}

/// A world at 10 ticks a second that writes down every record.
struct Watched {
  explicit Watched(WorldOptions options = {.rate = 10}) : world(reporting(std::move(options))) {
    world.observe([this](const Record& record) {
      log += std::to_string(record.tick) + " " + world.name(record.agent) + " " +
             std::to_string(static_cast<int>(record.type));
      log.append(record.state).append(record.text).append(record.name);
      if (record.message != nullptr) {
        for (const Event& event : record.message->events()) log += " " + event.name();
        log += " from " + world.name(record.message->sender());
      }
      log += "\n";
    });
  }

  std::string take() { return std::exchange(log, {}); }

  WorldOptions reporting(WorldOptions options) {
    options.report = [this](const Diagnostic& diagnostic) {
      // A world gives this warning once in its life, so a world that was restored gives it at another tick.
      if (!diagnostic.message.starts_with("the game sent 'Extra'")) log += diagnostic.message + "\n";
    };
    return options;
  }

  std::string log;
  World world;
};

}  // namespace stance::test

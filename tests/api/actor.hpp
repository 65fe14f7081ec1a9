// An owner for the tests of the C++ API, which writes down what its machine does.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <utility>

#include "stance/builder.hpp"
#include "stance/machine.hpp"
#include "support/play.hpp"

namespace stance::test {

using testing::ElementsAre;
using testing::HasSubstr;

/// Collects words, and returns them with spaces between.
class Log {
 public:
  void add(std::string_view word) { text_.append(text_.empty() ? "" : " ").append(word); }
  std::string take() { return std::exchange(text_, {}); }

 private:
  std::string text_;
};

struct Actor {
  int hp = 10;
  Machine<Actor> machine{};
};

inline auto says(const char* text) {
  return [text](Context<Actor>& c) { c.say(text); };
}
inline auto goes(const char* state) {
  return [state](Context<Actor>& c) { c.go(state); };
}

inline Draft sheet(std::string_view rows) { return read(hero(rows)).value(); }

/// One actor at 10 ticks a second. Each step returns its trace: `+A` entered, `-A` left, and what was said.
class OneActor : public testing::Test {
 protected:
  OneActor() {
    machine.observe([this](const Record& record) {
      if (record.type == Record::Type::enter) log.add("+" + std::string{record.state});
      if (record.type == Record::Type::exit) log.add("-" + std::string{record.state});
      if (record.type == Record::Type::say) log.add(record.text);
    });
  }

  std::string start(const Builder<Actor>& builder, MachineOptions options = {.rate = 10}) {
    options.report = [this](const Diagnostic& diagnostic) { reports.add(diagnostic.message); };
    machine.start(actor, builder.build().value(), std::move(options));
    return log.take();
  }
  std::string tick(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) machine.tick(actor);
    return log.take();
  }
  std::string send(const EventSet& events, const SendOptions& options = {}) {
    machine.send(actor, events, options);
    return log.take();
  }
  std::string go(const Name& state) {
    machine.go(actor, state);
    return log.take();
  }

  Log log;
  Log reports;
  Actor actor;
  Machine<Actor>& machine = actor.machine;
};

}  // namespace stance::test

// Runs sheets through the public API, and returns what happened as a line of text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "stance/world.hpp"

namespace stance::test {

/// A sheet written with `|` between its cells. `\|` is a bar inside a cell, and `\n` a line break. A line break at the
/// very start is dropped, so that a raw string can begin on a line of its own.
struct BarSheet {
  std::string file;
  std::string text;
};
using BarSheets = std::vector<BarSheet>;

/// The sheet "hero.csv": the header `state | on | if | do | to | kind` in row 1, then `rows`. Other tables may follow.
BarSheets hero(std::string_view rows);

Result<Draft> read(const BarSheets& sheets);
std::string csv_of(const BarSheet& sheet);

/// The errors that refuse these sheets, without the warnings.
std::vector<Diagnostic> errors_in(const BarSheets& sheets, WorldOptions options = {});

/// A loaded world. Each call returns its trace, as words with spaces between:
///
///     +Air  -Air    a state was entered, or left
///     hello         what was said
///     play(run,2)   a call
///     <Hit          mail from an agent arrived; the game's own events are not repeated
///     @3            in `step`: what follows happened on tick 3
///
/// In a world of several agents each word starts with its agent, as in `bob:+Air`. Whatever is refused throws.
class Play {
 public:
  explicit Play(const BarSheets& sheets, WorldOptions options = {.rate = 10});
  explicit Play(const Draft& draft, WorldOptions options = {.rate = 10});
  explicit Play(std::string_view rows, WorldOptions options = {.rate = 10}) : Play(hero(rows), std::move(options)) {}
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;

  /// The trace of tick 0.
  const std::string& start() const { return start_; }
  std::string step(int ticks = 1);
  std::string input(const Input& input);
  /// Sends an event to every agent.
  std::string send(std::string_view event, std::string_view value = {}) {
    return input({.event = event, .value = value});
  }

  /// The active innermost states. No name means the first agent.
  std::string states(std::string_view agent = {}) const;
  /// A variable's value, as `say` prints it.
  std::string value(std::string_view variable, std::string_view agent = {}) const;
  Status status(std::string_view agent = {}) const { return world_.status(find(agent)); }

  World& world() { return world_; }
  /// The errors and warnings of run time.
  const std::vector<Diagnostic>& reports() const { return reports_; }

 private:
  struct Word {
    AgentId agent;
    std::string text;
  };

  WorldOptions reporting_here(WorldOptions options);
  AgentId find(std::string_view agent) const;
  std::string show(const Value& value) const;
  std::string describe(const Record& record) const;
  std::string take_trace();

  std::vector<Diagnostic> reports_;
  std::vector<Word> words_;
  World world_;
  std::string start_;
};

}  // namespace stance::test

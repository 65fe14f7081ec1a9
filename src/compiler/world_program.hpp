// A whole world, compiled: its charts, who is in it, and its inputs.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/compilation.hpp"
#include "compiler/expression.hpp"
#include "ir/program.hpp"

namespace stance::detail {

struct StartOverride {
  std::uint32_t variable;
  Expression value{};
  std::optional<Word> given{};  // by C++, in place of `value`
};

/// A row of the agents table.
struct CastRow {
  std::string name;
  bool is_group = false;
  std::uint64_t count = 1;
  std::uint32_t chart = missing;
  std::vector<StartOverride> starts;  // in the order of the variables
  Cell blame;                         // where a cast that is too large is reported
};

/// What a row of the inputs table does to the agents of one chart.
struct Cue {
  Range actions{};
  std::uint32_t mailing = missing;
  Expression value{};
};

Cue compile_cue(const Unit& unit, const InputDraft& input);

/// A row of the inputs table, for the agents of one chart.
struct ScriptLine {
  std::uint32_t chart = 0;
  std::uint64_t tick = 0;  // unless it has a `time`
  std::optional<Compiled> time;
  Cue cue;
};

struct ScriptRow {
  std::uint32_t cast = missing;  // a row of the cast; `missing` for all
  std::uint64_t member = 0;      // from 1; 0 for the whole row
  Range lines{};                 // in the order of the charts
  Cell at{};
};

struct WorldProgram {
  struct Chart {
    std::shared_ptr<const Program> program;
    Code code;  // of its starts and cues
  };

  std::shared_ptr<const Vocabulary> vocabulary;
  std::vector<Chart> charts;
  std::vector<CastRow> cast;
  std::vector<ScriptRow> script;
  std::vector<ScriptLine> lines;
};

/// A chart that is `built` already takes the place of the draft's chart of that name, or joins the others.
WorldProgram compile_world(const Draft& world, std::span<const std::shared_ptr<const Program>> built,
                           Compilation& compilation);

}  // namespace stance::detail

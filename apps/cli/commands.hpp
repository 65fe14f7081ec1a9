// Declares the subcommands of the `stance` program and the options of each.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "stance/testing.hpp"

namespace stance::cli {

class Console;

enum class ExitStatus { success = 0, failure = 1, wrong_usage = 2, unknown = 3 };

/// The largest number of threads that oneTBB can start on every machine.
inline constexpr int max_threads = 256;

/// How long a run may wait for a condition, if no length is given.
inline constexpr std::int64_t max_until_ticks = 100'000;

enum class Format { text, jsonl, none };

/// One `--why AGENT@TICK` argument.
struct WhyQuery {
  std::string agent;
  std::int64_t tick = 0;
};

/// The ticks or times that were given to `stance run`, as text. A time cannot be turned into ticks until the rate is
/// known, and the rate may come from a save.
struct RunTimes {
  std::optional<std::string> ticks;
  std::string status_every = "0";
  std::vector<std::pair<std::string, std::string>> why;  // Each is an agent and a time.
};

struct RunCommand {
  RunTimes times;  // `resolve_times` sets `ticks`, `status_every` and `why_queries` from these.
  std::string path;
  std::string encoding;  // If this is empty, the encoding is detected.
  std::optional<std::string> inputs;
  std::optional<std::string> restore;
  std::vector<Constant> constants;
  std::optional<std::string> until;
  std::optional<std::string> save;
  std::optional<std::int64_t> ticks;  // If this is unset, the run lasts until it is interrupted.
  std::optional<double> rate;
  std::optional<std::uint64_t> seed;
  Format format = Format::text;
  std::int64_t status_every = 0;  // If this is 0, the status is written only at the end.
  std::vector<std::string> only;
  std::set<std::string> hide;  // These are types of record, as the JSON lines format names them.
  int threads = 1;
  bool native = false;
  bool realtime = false;
  bool interactive = false;
  bool watch = false;
  bool hash = false;
  std::optional<std::string> report;
  std::vector<std::string> follow;
  std::vector<WhyQuery> why_queries;
  bool stats = false;
};

struct NewCommand {
  std::string folder;
};

struct ConvertCommand {
  std::string in;
  std::string out;
  std::string format;  // csv, md or xlsx
  std::string encoding;
};

struct CheckCommand {
  std::string path;
  std::optional<std::string> inputs;
  std::string encoding;
  Format format = Format::text;
  bool strict = false;
  bool pedantic = false;
  std::vector<std::string> silenced;  ///< The names of hints.
};

struct GraphCommand {
  std::string path;
  std::string out;
  std::string format;  // svg, png, dot or mmd
  std::string encoding;
  std::optional<std::string> chart;  // If this is unset, all charts are drawn, except those that are only used.
  bool opens_parts = false;
};

struct CompileCommand {
  std::string path;
  std::string out;
  std::string encoding;
};

struct ViewCommand {
  std::string trace;
  std::string out;
};

struct StudioCommand {
  std::string path;
  std::string encoding;
  std::string host = "127.0.0.1";
  int port = 0;
  bool no_open = false;
};

struct TestCommand {
  std::string path;
  std::vector<std::string> tests;  // If this is empty, all tests of the world are run.
  std::string encoding;
  std::vector<Constant> constants;
  std::optional<double> rate;
  std::optional<std::uint64_t> seed;
  std::uint64_t seeds = 1;
  std::optional<std::string> junit;
};

/// One `--set NAME=VALUES` argument.
struct SweptConstant {
  std::string name;
  std::vector<std::string> values;
};

/// One `--measure NAME=EXPRESSION` argument.
struct Measure {
  std::string name;
  std::string expression;
};

struct SweepCommand {
  std::string path;
  std::string encoding;
  std::optional<std::string> inputs;
  std::optional<double> rate;
  std::optional<std::uint64_t> seed;
  std::uint64_t seeds = 100;
  std::vector<SweptConstant> constants;
  std::optional<std::string> until;
  std::optional<std::string> ticks;
  std::vector<Measure> measures;
  std::uint64_t shard = 1;
  std::uint64_t shards = 1;
  int threads = 0;  // If this is 0, there is one for each core.
  std::optional<std::string> out;
  std::optional<std::string> report;
};

struct ProveCommand {
  std::string path;
  std::string encoding;
  std::optional<double> rate;
  std::vector<Constant> constants;
  ProofOptions options;
  std::optional<std::string> out;
};

/// There is nothing left to run, because the parser has already written the help, the version or a usage error.
struct EarlyExit {
  ExitStatus status = ExitStatus::success;
};

using Command = std::variant<EarlyExit, RunCommand, NewCommand, ConvertCommand, CheckCommand, GraphCommand,
                             CompileCommand, ViewCommand, StudioCommand, TestCommand, SweepCommand, ProveCommand>;

Command parse_arguments(int argc, const char* const* argv, Console& console);

ExitStatus execute(const RunCommand& command, Console& console);
ExitStatus execute(const NewCommand& command, Console& console);
ExitStatus execute(const ConvertCommand& command, Console& console);
ExitStatus execute(const CheckCommand& command, Console& console);
ExitStatus execute(const GraphCommand& command, Console& console);
ExitStatus execute(const CompileCommand& command, Console& console);
ExitStatus execute(const ViewCommand& command, Console& console);
ExitStatus execute(const StudioCommand& command, Console& console);
ExitStatus execute(const TestCommand& command, Console& console);
ExitStatus execute(const SweepCommand& command, Console& console);
ExitStatus execute(const ProveCommand& command, Console& console);
inline ExitStatus execute(const EarlyExit& early_exit, Console& /*console*/) { return early_exit.status; }

}  // namespace stance::cli

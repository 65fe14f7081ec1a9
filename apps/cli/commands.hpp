// The subcommands, each with its options.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace stance::cli {

class Console;

enum class ExitStatus { success = 0, failure = 1, wrong_usage = 2 };

/// The most that oneTBB starts on every machine.
inline constexpr int most_threads = 256;

enum class Format { text, jsonl, none };

struct Question {
  std::string agent;
  std::int64_t tick = 0;
};

struct RunCommand {
  std::string path;
  std::string encoding;  // Empty to detect it.
  std::optional<std::string> inputs;
  std::optional<std::string> load;
  std::optional<std::string> save;
  std::optional<std::int64_t> ticks;  // Without, it runs until interrupted.
  std::optional<double> rate;
  std::optional<std::uint64_t> seed;
  Format format = Format::text;
  std::int64_t status_every = 0;  // 0 means only at the end.
  int threads = 1;
  bool realtime = false;
  bool interactive = false;
  bool watch = false;
  std::optional<std::string> report;
  std::vector<std::string> follow;
  std::vector<Question> questions;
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
};

struct GraphCommand {
  std::string path;
  std::string out;
  std::string format;  // svg, png, dot or mmd
  std::string encoding;
  std::optional<std::string> chart;  // Without, all are drawn.
};

struct ViewCommand {
  std::string trace;
  std::string out;
};

/// The arguments have been answered already, with help, the version or a usage error.
struct Answered {
  ExitStatus status = ExitStatus::success;
};

using Command = std::variant<Answered, RunCommand, NewCommand, ConvertCommand, CheckCommand, GraphCommand, ViewCommand>;

Command parse_arguments(int argc, const char* const* argv, Console& console);

ExitStatus execute(const RunCommand& command, Console& console);
ExitStatus execute(const NewCommand& command, Console& console);
ExitStatus execute(const ConvertCommand& command, Console& console);
ExitStatus execute(const CheckCommand& command, Console& console);
ExitStatus execute(const GraphCommand& command, Console& console);
ExitStatus execute(const ViewCommand& command, Console& console);
inline ExitStatus execute(const Answered& answered, Console& /*console*/) { return answered.status; }

}  // namespace stance::cli

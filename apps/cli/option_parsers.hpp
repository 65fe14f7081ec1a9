// Adds the options that several subcommands have. CLI11 is slow to compile, so few files include this one.
#pragma once

#include <CLI/CLI.hpp>
#include <limits>

#include "commands.hpp"
#include "import/files/encoding.hpp"
#include "import/files/kinds.hpp"
#include "text.hpp"
#include "ticks.hpp"

namespace stance::cli {

[[noreturn]] inline void refuse(const std::string& flag, const std::string& wanted, const std::string& given) {
  throw CLI::ValidationError(flag + " takes " + wanted + ", not '" + given + "'");
}

// Adds an option that takes a whole number. CLI11's own conversion is not used, because it reads 010 as octal, turns
// -1 into a large number, and accepts numbers that overflow.
template <class Target, class Integer = Target>
CLI::Option* add_integer(CLI::App& app, const std::string& flag, Target& target, const std::string& help,
                         std::uint64_t minimum = 0, std::uint64_t maximum = std::numeric_limits<Integer>::max()) {
  const auto store = [flag, minimum, maximum, &target](const std::string& text) {
    const auto number = parse_whole(text);
    if (!number || *number < minimum || *number > maximum) {
      refuse(flag, "a whole number from " + std::to_string(minimum) + " to " + std::to_string(maximum), text);
    }
    target = static_cast<Integer>(*number);
  };
  return app.add_option_function<std::string>(flag, store, help)->type_name("N");
}

// Checks only the form of the text. Whether a time is too long depends on the rate, so the slowest rate is used.
inline bool is_ticks_or_time(std::string_view text) {
  return parse_ticks(text, std::numeric_limits<double>::min()).has_value();
}

void add_ticks(CLI::App& app, const std::string& flag, auto& target, const std::string& help) {
  const auto store = [flag, &target](const std::string& text) {
    if (!is_ticks_or_time(text)) refuse(flag, "a whole number of ticks or a time, such as 30, 2s or 250ms", text);
    target = text;
  };
  app.add_option_function<std::string>(flag, store, help)->type_name("N|TIME");
}

inline CLI::Option* add_file(CLI::App& app, const std::string& flag, std::optional<std::string>& target,
                             const std::string& help) {
  const auto store = [flag, &target](const std::string& text) {
    if (text.empty()) refuse(flag, "a file's name", text);
    target = text;
  };
  return app.add_option_function<std::string>(flag, store, help)->type_name("FILE");
}

inline void add_encoding(CLI::App& app, std::string& target) {
  const auto store = [&target](const std::string& text) {
    if (!stance::detail::is_known_encoding(text))
      refuse("--encoding", "a name such as gbk, shift-jis or windows-1252", text);
    target = text;
  };
  app.add_option_function<std::string>("--encoding", store, "Of text sheets, such as gbk (default: detected)")
      ->type_name("NAME");
}

// A fixed list of extensions keeps a typing mistake from overwriting another kind of file.
inline std::string checked_name(const std::string& flag, const std::string& text,
                                std::initializer_list<std::string_view> extensions, const std::string& wanted) {
  const std::string extension = detail::fold(detail::path_of(text).extension().string());
  if (std::ranges::find(extensions, extension) == extensions.end()) refuse(flag, wanted, text);
  return text;
}

inline std::string checked_html_name(const std::string& flag, const std::string& text) {
  return checked_name(flag, text, {".html", ".htm"}, "an .html file");
}

inline void add_world_path(CLI::App& app, std::string& target) {
  app.add_option("PATH", target, "A sheet, or a folder of sheets")->required()->type_name("");
}

inline void add_rate(CLI::App& app, std::optional<double>& target) {
  const auto store = [&target](const std::string& text) {
    target = parse_real(text);
    if (!target || *target <= 0) refuse("--rate", "a number above 0, such as 60 or 1.25", text);
  };
  app.add_option_function<std::string>("--rate", store, "Ticks per second, such as 1.25 (default 60)")->type_name("HZ");
}

inline void add_seed(CLI::App& app, std::optional<std::uint64_t>& target, const std::string& help) {
  add_integer<std::optional<std::uint64_t>, std::uint64_t>(app, "--seed", target, help);
}

// These are in testing_arguments.cpp.
void add_constants(CLI::App& app, std::vector<Constant>& target);
void add_until(CLI::App& app, std::optional<std::string>& target);
CLI::App* add_test(CLI::App& app, TestCommand& command);
CLI::App* add_sweep(CLI::App& app, SweepCommand& command);
CLI::App* add_prove(CLI::App& app, ProveCommand& command);

}  // namespace stance::cli

// Parses the options of `stance test`, `stance sweep` and `stance prove`.
#include <set>

#include "option_parsers.hpp"
#include "value_lists.hpp"

namespace stance::cli {
namespace {

constexpr const char* test_examples = R"(Examples:
  stance test village                     Run every sheet in village/tests
  stance test village bark --seeds 100    Run tests/bark.csv with 100 seeds
  stance test village --junit tests.xml   For CI

A test is an inputs table with a column 'expect'. Its 'at' may also be a range,
such as 1s..2s, or a deadline, such as by 4s.

Exit status: 0 if every test passes; 1 if one fails, or there is none; 2 for
wrong usage.)";

constexpr const char* sweep_examples = R"(Examples:
  stance sweep arena --seeds 1000 --set HP=10,20,30 --set SPEED=1..2:0.25 \
      --until "boss.hp <= 0" --ticks 100s --measure left=hero.hp -o runs.csv
  stance sweep arena --seeds 100000 --shard 3/8 -o part3.csv

Exit status: 0 on success; 1 if a file is refused, or a run had an error; 2 for
wrong usage.)";

constexpr const char* prove_examples = R"text(Examples:
  stance prove village --input rex:Noise --no-dead-ends
  stance prove village --input rex:Noise --always "gus.rounds <= 2"
  stance prove arena --input boss:Hit=1,3 --reach "boss.in(Dead)" -o way.csv

The search keeps at most 1 GiB in memory.

Exit status: 0 if every claim holds; 1 if one is broken, or a file is refused;
2 for wrong usage; 3 if the answer is unknown.)text";

/// Adds an option that may be given many times, each with one value.
CLI::Option* add_repeated(CLI::App& app, const std::string& flag, const std::string& value_name,
                          const std::string& help, const std::function<void(const std::string&)>& store) {
  const auto store_all = [flag, store](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      try {
        store(text);
      } catch (const std::invalid_argument& wanted) {
        refuse(flag, wanted.what(), text);
      }
    }
  };
  return app.add_option_function<std::vector<std::string>>(flag, store_all, help)
      ->type_name(value_name)
      ->allow_extra_args(false);
}

std::string checked_condition(const std::string& flag, const std::string& text) {
  if (trim(text).empty()) refuse(flag, "a condition, such as \"boss.hp <= 0\"", text);
  return text;
}

SweptConstant parse_swept_constant(std::string_view text) {
  const std::size_t sign = text.find('=');
  if (sign == std::string_view::npos || trim(text.substr(0, sign)).empty() || trim(text.substr(sign + 1)).empty())
    throw std::invalid_argument{"a constant and its value, such as HP=20"};
  SweptConstant constant{std::string{trim(text.substr(0, sign))}, expand_values(text.substr(sign + 1))};
  if (std::set(constant.values.begin(), constant.values.end()).size() < constant.values.size())
    throw std::invalid_argument{"each value once"};
  return constant;
}

// Without `NAME=`, the expression is its own name.
Measure parse_measure(std::string_view text) {
  const std::size_t sign = text.find_first_of("=<>!(");
  const bool has_name = sign != std::string_view::npos && text[sign] == '=' && text.substr(sign + 1, 1) != "=";
  Measure measure{std::string{trim(has_name ? text.substr(0, sign) : text)},
                  std::string{trim(has_name ? text.substr(sign + 1) : text)}};
  if (measure.name.empty() || measure.expression.empty())
    throw std::invalid_argument{"a name and an expression, such as left=boss.hp"};
  return measure;
}

PossibleInput parse_possible_input(std::string_view text) {
  const std::size_t sign = text.find('=');
  const std::string_view head = text.substr(0, sign);
  const std::size_t colon = head.rfind(':');
  if (colon == std::string_view::npos || trim(head.substr(colon + 1)).empty())
    throw std::invalid_argument{"an agent and an event, such as guard:Noise, all:Noise or boss:Hit=1,3"};
  return {std::string{trim(head.substr(0, colon))}, std::string{trim(head.substr(colon + 1))},
          sign == std::string_view::npos ? std::vector<std::string>{} : expand_event_values(text.substr(sign + 1))};
}

void check_sweep(const SweepCommand& command) {
  std::set<std::string> columns{"seed", "tick", "ended_by"};
  std::size_t settings = 1;
  for (const auto& [name, values] : command.constants) {
    columns.insert(name);
    if ((settings *= values.size()) > max_settings)
      throw CLI::ValidationError("--set makes too many combinations: the limit is " + with_commas(max_settings));
  }
  for (const Measure& measure : command.measures) {
    if (!columns.insert(measure.name).second) refuse("--measure", "a name that no other column has", measure.name);
  }
}

}  // namespace

void add_constants(CLI::App& app, std::vector<Constant>& target) {
  add_repeated(app, "--set", "NAME=VALUE", "Give a constant another value", [&target](const std::string& text) {
    const SweptConstant constant = parse_swept_constant(text);
    if (constant.values.size() > 1) throw std::invalid_argument{"one value here (stance sweep takes several)"};
    target.push_back({constant.name, constant.values[0]});
  });
}

void add_until(CLI::App& app, std::optional<std::string>& target) {
  const auto store = [&target](const std::string& text) { target = checked_condition("--until", text); };
  app.add_option_function<std::string>("--until", store, "End sooner, when this holds")->type_name("CONDITION");
}

CLI::App* add_test(CLI::App& app, TestCommand& command) {
  CLI::App& test = *app.add_subcommand("test", "Check that a world does what its tests expect");
  add_world_path(test, command.path);
  test.add_option("TEST", command.tests, "A test's name or file (default: all in PATH/tests)")->type_name("");
  add_integer(test, "--seeds", command.seeds, "Repeat each test with N seeds (default 1)", 1);
  add_seed(test, command.seed, "The first seed (default 0)");
  add_rate(test, command.rate);
  add_constants(test, command.constants);
  add_file(test, "--junit", command.junit, "Also write the results as JUnit XML");
  add_encoding(test, command.encoding);
  test.footer(test_examples);
  return &test;
}

CLI::App* add_sweep(CLI::App& app, SweepCommand& command) {
  const auto store_shard = [&command](const std::string& text) {
    const std::size_t slash = text.find('/');
    const auto shard = parse_whole(text.substr(0, slash));
    const auto shards = slash == std::string::npos ? std::nullopt : parse_whole(text.substr(slash + 1));
    if (!shard || !shards || *shard < 1 || *shard > *shards)
      refuse("--shard", "a part such as 3/8, from 1/8 to 8/8", text);
    command.shard = *shard;
    command.shards = *shards;
  };
  const auto store_out = [&command](const std::string& text) {
    command.out = checked_name("-o", text, {".csv", ".xlsx"}, "a .csv or .xlsx file");
  };
  const auto store_report = [&command](const std::string& text) {
    command.report = checked_html_name("--report", text);
  };

  CLI::App& sweep = *app.add_subcommand("sweep", "Run a world with many seeds and settings, and measure it");
  add_world_path(sweep, command.path);
  add_integer(sweep, "--seeds", command.seeds, "How many runs each setting gets (default 100)", 1);
  add_seed(sweep, command.seed, "The first seed (default 0)");
  add_repeated(sweep, "--set", "NAME=VALUES", "A constant's values: 10,20,30 or 1..2:0.25",
               [&command](const std::string& text) { command.constants.push_back(parse_swept_constant(text)); });
  add_until(sweep, command.until);
  add_ticks(sweep, "--ticks", command.ticks, "The longest run (60, or with --until 100000)");
  add_repeated(sweep, "--measure", "NAME=EXPR", "Work this out at the end of each run",
               [&command](const std::string& text) { command.measures.push_back(parse_measure(text)); });
  sweep.add_option_function<std::string>("-o,--output", store_out, "A .csv or .xlsx file, with a row for each run")
      ->type_name("FILE");
  sweep.add_option_function<std::string>("--report", store_report, "A page with histograms and a heat map")
      ->type_name("FILE.html");
  sweep.add_option_function<std::string>("--shard", store_shard, "Make only this part of the runs, such as 3/8")
      ->type_name("K/N");
  add_integer(sweep, "--threads", command.threads, "Same results (default: one for each core)", 1, max_threads);
  add_rate(sweep, command.rate);
  add_file(sweep, "--inputs", command.inputs, "A sheet whose inputs replace the world's");
  add_encoding(sweep, command.encoding);
  sweep.footer(sweep_examples);
  sweep.callback([&command] { check_sweep(command); });
  return &sweep;
}

CLI::App* add_prove(CLI::App& app, ProveCommand& command) {
  ProofOptions& options = command.options;
  const auto store_out = [&command](const std::string& text) {
    command.out = checked_name("-o", text, {".csv", ".md", ".xlsx"}, "a .csv, .md or .xlsx file");
  };
  CLI::App& prove = *app.add_subcommand("prove", "Check a claim in every state that a small world can reach");
  add_world_path(prove, command.path);
  add_repeated(prove, "--always", "CONDITION", "This holds at the end of every tick",
               [&options](const std::string& text) { options.always.push_back(checked_condition("--always", text)); });
  add_repeated(prove, "--reach", "CONDITION", "This can hold at the end of some tick",
               [&options](const std::string& text) { options.reach.push_back(checked_condition("--reach", text)); });
  CLI::Option* dead_ends =
      prove.add_flag("--no-dead-ends", options.no_dead_ends, "Every agent can always change state again");
  add_repeated(prove, "--except", "AGENT", "This agent or group may stay in one state",
               [&options](const std::string& text) { options.except.push_back(text); })
      ->needs(dead_ends);
  add_repeated(prove, "--input", "AGENT:EVENT", "The game may send this; add =1,2 for values",
               [&options](const std::string& text) { options.inputs.push_back(parse_possible_input(text)); });
  prove.add_option_function<std::string>("-o,--output", store_out, "Write the shortest way as a test")
      ->type_name("FILE");
  add_integer(prove, "--max-states", options.max_states, "Give up after so many (default 2000000)", 1, 1'000'000'000);
  add_rate(prove, command.rate);
  add_constants(prove, command.constants);
  add_encoding(prove, command.encoding);
  prove.footer(prove_examples);
  prove.callback([&options] {
    if (options.always.empty() && options.reach.empty() && !options.no_dead_ends)
      throw CLI::ValidationError("say what to prove, with --always, --reach or --no-dead-ends");
  });
  return &prove;
}

}  // namespace stance::cli

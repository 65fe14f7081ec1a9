// Parses the command line into a Command.
#include <algorithm>
#include <filesystem>
#include <set>
#include <sstream>

#include "base/text.hpp"
#include "commands.hpp"
#include "compiler/checks/hints.hpp"
#include "console.hpp"
#include "option_parsers.hpp"

namespace stance::cli {
namespace {

constexpr const char* examples = R"(Examples:
  stance new village          Write a small world to start from
  stance run village          Play it
  stance test village         Check that it does what its tests expect
  stance run --help           See the options of a subcommand)";

constexpr const char* run_examples = R"(Examples:
  stance run village                           Play one second of it
  stance run village --ticks 10s --realtime    Watch ten seconds go by
  stance run village --interactive             Type events and step time
  stance run village --seed 7 --format jsonl   Write every record as JSON
  stance run village --only gus --hide enter   Show less of what happens
  stance run village --watch                   Edit the sheets while it plays
  stance run village --save day.save           Keep the world as it ends
  stance run village --restore day.save        Play one second more
  stance run village --report day.html         Write a page to look back through
  stance run village --why gus@24              Explain what gus did on tick 24

Exit status: 0 on success; 1 if a file is refused, an agent was stopped or the
world halted; 2 for wrong usage.)";

constexpr const char* convert_examples = R"(Examples:
  stance convert village village.xlsx             A worksheet for each sheet
  stance convert village.xlsx sheets              A folder of CSV files
  stance convert village.xlsx notes --format md   A folder of Markdown files)";

constexpr const char* check_examples = R"(Examples:
  stance check village                           List its errors, warnings and hints
  stance check village --strict --format jsonl   For CI, or an editor
  stance check village --silence test-gap        Leave out one kind of hint

Exit status: 0 if there is no error; 1 if there is one or, with --strict, a
warning or, with --pedantic, a warning or a hint; 2 for wrong usage.)";

constexpr const char* graph_examples = R"(Examples:
  stance graph village -o village.svg            Every chart of a world
  stance graph village --chart cat -o cat.png    One of them
  stance graph arena --open-parts -o arena.svg   With the states that 'use' adds
  stance graph village -o village.mmd            Mermaid, for a Markdown page)";

void add_log_filters(CLI::App& run, RunCommand& command) {
  const auto store_hidden = [&command](const std::vector<std::string>& texts) {
    const std::set<std::string> kinds{"enter", "exit", "say", "call", "receive", "spawn", "remove", "shared", "status"};
    for (const std::string& text : texts) {
      if (!kinds.contains(detail::fold(text)))
        refuse("--hide", "enter, exit, say, call, receive, spawn, remove, shared or status", text);
      command.hide.insert(detail::fold(text));
    }
  };
  run.add_option("--only", command.only, "Show only this agent or group")->type_name("AGENT")->allow_extra_args(false);
  run.add_option_function<std::vector<std::string>>("--hide", store_hidden,
                                                    "Leave out enter, say, spawn or another kind")
      ->type_name("KIND")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void add_inspection(CLI::App& run, RunCommand& command) {
  const auto store_report = [&](const std::string& text) { command.report = checked_html_name("--report", text); };
  const auto store_why_queries = [&](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const std::size_t at = text.rfind('@');
      if (at == 0 || at == std::string::npos || !is_ticks_or_time(text.substr(at + 1)))
        refuse("--why", "an agent and a tick or a time, such as gus@24 or gus@2.5s", text);
      command.times.why.emplace_back(text.substr(0, at), text.substr(at + 1));
    }
  };
  CLI::Option* report = run.add_option_function<std::string>("--report", store_report, "Write the inspector's page")
                            ->type_name("FILE.html");
  run.add_option("--follow", command.follow, "Keep this agent or group in the report")
      ->type_name("AGENT")
      ->allow_extra_args(false)
      ->needs(report);
  run.add_option_function<std::vector<std::string>>("--why", store_why_queries, "Explain what an agent did on a tick")
      ->type_name("AGENT@TICK")
      ->allow_extra_args(false);
  run.add_flag("--stats", command.stats, "Show the time in each state and the rows never fired");
}

CLI::App* add_run(CLI::App& app, RunCommand& command) {
  const auto store_format = [&](const std::string& text) {
    const std::map<std::string, Format> formats{
        {"text", Format::text}, {"jsonl", Format::jsonl}, {"none", Format::none}};
    if (!formats.contains(text)) refuse("--format", "text, jsonl or none", text);
    command.format = formats.at(text);
  };

  CLI::App& run = *app.add_subcommand("run", "Run a world and show what its agents do");
  add_world_path(run, command.path);
  add_ticks(run, "--ticks", command.times.ticks, "How long to run, such as 600 or 10s (default 60)");
  add_until(run, command.until);
  add_rate(run, command.rate);
  add_seed(run, command.seed, "The same seed gives the same run (default 0)");
  add_constants(run, command.constants);
  add_file(run, "--inputs", command.inputs, "A sheet or a test whose inputs replace the world's");
  add_encoding(run, command.encoding);
  add_file(run, "--save", command.save, "Save the world at the end");
  add_file(run, "--restore", command.restore, "Go on from a save, with its rate and its seed");
  // This is its name in release 0.1. An empty group keeps it out of the help.
  add_file(run, "--load", command.restore, "")->group("");
  run.add_option_function<std::string>("--format", store_format, "text (the default), jsonl or none")
      ->type_name("FORMAT");
  add_ticks(run, "--status-every", command.times.status_every, "Also show states and variables this often");
  add_log_filters(run, command);
  add_integer(run, "--threads", command.threads, "Step crowds on N threads; same results (default 1)", 1, max_threads);
  run.add_flag("--native", command.native, "Compile the sheets with the C++ compiler; same results");
  run.add_flag("--realtime", command.realtime, "Keep pace with the clock");
  run.add_flag("--interactive", command.interactive, "Type events and actions, and step time");
  run.add_flag("--hash", command.hash, "Print the world's last hash at the end");
  run.add_flag("--watch", command.watch, "Reload edited sheets, in real time, until Ctrl-C");
  add_inspection(run, command);
  run.footer(run_examples);
  run.callback([&command] {
    const auto resolved = [](const std::string& file) {
      std::error_code ignored;  // Any error is reported later, when the file is written.
      return std::filesystem::weakly_canonical(std::filesystem::absolute(detail::path_of(file), ignored), ignored);
    };
    if (!command.report) return;
    const std::filesystem::path page = resolved(*command.report);
    for (const std::optional<std::string>& save : {command.save, command.restore}) {
      if (save && !page.empty() && resolved(*save) == page) refuse("--report", "another file than the save", *save);
    }
  });
  return &run;
}

CLI::App* add_new(CLI::App& app, NewCommand& command) {
  CLI::App& create = *app.add_subcommand("new", "Write a small commented world to start from");
  create.add_option("FOLDER", command.folder, "A new or empty folder")->required()->type_name("");
  create.footer("Example:\n  stance new village && stance run village");
  return &create;
}

CLI::App* add_convert(CLI::App& app, ConvertCommand& command) {
  CLI::App& convert = *app.add_subcommand("convert", "Write a world as clean CSV, Markdown or .xlsx");
  convert.add_option("IN", command.in, "A sheet, a workbook or a folder")->required()->type_name("");
  convert.add_option("OUT", command.out, "A .csv, .md or .xlsx file, or a folder")->required()->type_name("");
  convert.add_option("--format", command.format, "Of a folder's sheets: csv (the default) or md")->type_name("FORMAT");
  add_encoding(convert, command.encoding);
  convert.footer(convert_examples);
  convert.callback([&command] {
    const std::string extension = detail::fold(detail::path_of(command.out).extension().string());
    const std::set<std::string> formats{".csv", ".md", ".xlsx"};
    const std::set<std::string> read_only_formats{".tsv", ".txt", ".xls", ".xlsm", ".ods", ".scxml"};
    if (read_only_formats.contains(extension)) refuse("OUT", "a .csv, .md or .xlsx file, or a folder", command.out);
    if (command.format.empty()) command.format = formats.contains(extension) ? extension.substr(1) : "csv";
    if (formats.contains(extension) ? "." + command.format != extension
                                    : command.format != "csv" && command.format != "md") {
      refuse("--format", "csv or md, when OUT is a folder", command.format);
    }
  });
  return &convert;
}

CLI::App* add_check(CLI::App& app, CheckCommand& command) {
  const auto store_format = [&command](const std::string& text) {
    if (text != "text" && text != "jsonl") refuse("--format", "text or jsonl", text);
    command.format = text == "text" ? Format::text : Format::jsonl;
  };
  CLI::App& check = *app.add_subcommand("check", "Find a world's mistakes without running it");
  add_world_path(check, command.path);
  check.add_flag("--strict", command.strict, "Exit with 1 for warnings too");
  check.add_flag("--pedantic", command.pedantic, "Exit with 1 for warnings and hints too");
  const auto store_silenced = [&command](const std::vector<std::string>& names) {
    std::string known;
    for (const std::string_view name : detail::checks::hint_names)
      known += (known.empty() ? "" : ", ") + std::string{name};
    for (const std::string& name : names) {
      if (!detail::checks::find_hint_kind(name)) refuse("--silence", "the name of a hint (" + known + ")", name);
    }
    command.silenced = names;
  };
  check.add_option_function<std::vector<std::string>>("--silence", store_silenced, "Leave out the hints of this name")
      ->type_name("NAME")
      ->delimiter(',')
      ->allow_extra_args(false);
  check.add_option_function<std::string>("--format", store_format, "text (the default) or jsonl")->type_name("FORMAT");
  add_file(check, "--inputs", command.inputs, "A sheet whose inputs replace the world's");
  add_encoding(check, command.encoding);
  check.footer(check_examples);
  return &check;
}

CLI::App* add_graph(CLI::App& app, GraphCommand& command) {
  const auto store_out = [&command](const std::string& text) {
    command.out = checked_name("-o", text, {".svg", ".png", ".dot", ".mmd"}, "a .svg, .png, .dot or .mmd file");
    command.format = detail::fold(detail::path_of(text).extension().string()).substr(1);
  };
  CLI::App& graph = *app.add_subcommand("graph", "Draw a world's charts");
  add_world_path(graph, command.path);
  graph.add_option_function<std::string>("-o,--output", store_out, "A .svg, .png, .dot or .mmd file")
      ->required()
      ->type_name("FILE");
  graph
      .add_option_function<std::string>(
          "--chart", [&command](const std::string& name) { command.chart = name; }, "Draw only this chart")
      ->type_name("NAME");
  graph.add_flag("--open-parts", command.opens_parts, "Draw the states inside each part");
  add_encoding(graph, command.encoding);
  graph.footer(graph_examples);
  return &graph;
}

CLI::App* add_compile(CLI::App& app, CompileCommand& command) {
  const auto store_out = [&command](const std::string& text) {
    command.out = checked_name("-o", text, {".cpp", ".cc", ".cxx"}, "a .cpp file");
  };
  CLI::App& compile = *app.add_subcommand("compile", "Write a world's charts as C++, which ticks faster");
  add_world_path(compile, command.path);
  compile.add_option_function<std::string>("-o,--output", store_out, "A .cpp file, to be added to the game")
      ->required()
      ->type_name("FILE");
  add_encoding(compile, command.encoding);
  compile.footer("Example:\n  stance compile village -o village.cpp");
  return &compile;
}

CLI::App* add_view(CLI::App& app, ViewCommand& command) {
  const auto store_out = [&command](const std::string& text) { command.out = checked_html_name("-o", text); };
  CLI::App& view = *app.add_subcommand("view", "Make the inspector's page of a game's trace");
  view.add_option("TRACE", command.trace, "A file of what a stance::Tracer recorded")->required()->type_name("");
  view.add_option_function<std::string>("-o,--output", store_out, "The page (default: TRACE, ending in .html)")
      ->type_name("FILE.html");
  view.footer("Example:\n  stance view fight.json    Write fight.html");
  view.callback([&command] {
    if (command.out.empty()) command.out = detail::path_of(command.trace).replace_extension(".html").string();
    if (command.out == command.trace) refuse("-o", "another name than the trace's", command.out);
  });
  return &view;
}

CLI::App* add_studio(CLI::App& app, StudioCommand& command) {
  CLI::App& studio = *app.add_subcommand("studio", "Edit, play and debug a world in a browser");
  add_world_path(studio, command.path);
  add_integer(studio, "--port", command.port, "The port (default 0, which picks a free one)", 0, 65535);
  studio.add_flag("--no-open", command.no_open, "Only print the address");
  studio.add_option("--host", command.host, "Where to listen (default 127.0.0.1: only here)")->type_name("ADDRESS");
  add_encoding(studio, command.encoding);
  studio.footer("Example:\n  stance studio village\n\nAnyone who has the address can change the sheets.");
  return &studio;
}

EarlyExit wrong_usage(const CLI::App& app, const CLI::ParseError& error, Console& console) {
  std::string message = error.what();
  std::string help = "stance --help";
  if (!app.get_subcommands().empty()) {
    help = "stance " + app.get_subcommands().front()->get_name() + " --help";
  }
  if (const std::vector<std::string> extra = app.remaining(true); !extra.empty()) {
    const std::string_view problem = extra.front().starts_with('-')  ? "unknown option"
                                     : app.get_subcommands().empty() ? "unknown subcommand"
                                                                     : "unexpected argument";
    message = std::string{problem} + " '" + extra.front() + "'";
  }
  console.error(message);
  console.write_stderr("Try '" + help + "'.\n");
  return {ExitStatus::wrong_usage};
}

}  // namespace

Command parse_arguments(int argc, const char* const* argv, Console& console) {
  CLI::App app{"Stance runs the logic of game characters from spreadsheets.", "stance"};
  app.set_version_flag("--version", "stance " STANCE_VERSION, "Print the version and exit");
  app.require_subcommand(1);
  app.footer(examples);

  RunCommand run;
  NewCommand create;
  ConvertCommand convert;
  CheckCommand check;
  GraphCommand graph;
  CompileCommand compile;
  ViewCommand view;
  StudioCommand studio;
  TestCommand test;
  SweepCommand sweep;
  ProveCommand prove;
  add_run(app, run);
  const CLI::App* new_parser = add_new(app, create);
  const CLI::App* studio_parser = add_studio(app, studio);
  const CLI::App* convert_parser = add_convert(app, convert);
  const CLI::App* check_parser = add_check(app, check);
  const CLI::App* test_parser = add_test(app, test);
  const CLI::App* sweep_parser = add_sweep(app, sweep);
  const CLI::App* prove_parser = add_prove(app, prove);
  const CLI::App* graph_parser = add_graph(app, graph);
  const CLI::App* compile_parser = add_compile(app, compile);
  const CLI::App* view_parser = add_view(app, view);

  if (argc <= 1) {
    console.write_stderr(app.help());
    return EarlyExit{ExitStatus::wrong_usage};
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    app.exit(request, answer, answer);
    console.write(answer.str());
    return EarlyExit{};
  } catch (const CLI::ParseError& error) {
    return wrong_usage(app, error, console);
  }

  if (new_parser->parsed()) return create;
  if (convert_parser->parsed()) return convert;
  if (check_parser->parsed()) return check;
  if (graph_parser->parsed()) return graph;
  if (compile_parser->parsed()) return compile;
  if (view_parser->parsed()) return view;
  if (studio_parser->parsed()) return studio;
  if (test_parser->parsed()) return test;
  if (sweep_parser->parsed()) return sweep;
  if (prove_parser->parsed()) return prove;
  if (run.watch && !run.interactive) run.realtime = true;
  return run;
}

}  // namespace stance::cli

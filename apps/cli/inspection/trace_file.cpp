#include "inspection/trace_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <system_error>

namespace stance::cli {
namespace {

using nlohmann::json;

// A part of a trace, which knows its way from the top.
class Part {
 public:
  explicit Part(const json& value, const Part* parent = nullptr, std::string name = {})
      : value_(value), parent_(parent), name_(std::move(name)) {}

  const json& value() const { return value_; }

  void must(bool holds, std::string_view be) const {
    if (!holds) throw std::invalid_argument{fmt::format("the trace is damaged: {} should be {}", way(), be)};
  }

  Part operator[](const char* key) const {
    must(value_.is_object() && value_.contains(key), fmt::format("an object with '{}'", key));
    return Part{value_[key], this, key};
  }
  Part at(std::size_t index) const {
    must(index < size(), "longer");
    return Part{value_[index], this, std::to_string(index)};
  }
  std::size_t size() const {
    must(value_.is_array(), "a list");
    return value_.size();
  }
  void each(const auto& check, std::size_t first = 0) const {
    for (std::size_t index = first; index < size(); ++index) check(at(index));
  }

  void text() const { must(value_.is_string(), "text"); }
  std::int64_t whole(std::int64_t least = 0, std::int64_t most = std::int64_t{1} << 53) const {
    must(value_.is_number_integer() && value_.get<double>() >= static_cast<double>(least) &&
             value_.get<double>() <= static_cast<double>(most),
         "a whole number in range");
    return value_;
  }
  std::size_t index_in(const json& list) const { return static_cast<std::size_t>(whole(0, std::ssize(list) - 1)); }

 private:
  std::string way() const { return parent_ == nullptr ? "" : parent_->way() + "/" + name_; }

  const json& value_;
  const Part* parent_;
  std::string name_;
};

void check_text(const Part& part) { part.text(); }

// Checks a list of changes, each led by its tick.
void check_changes(const Part& changes, const auto& check_rest) {
  std::int64_t latest = 0;
  changes.each([&](const Part& change) {
    latest = change.at(0).whole(latest);
    check_rest(change);
  });
}

void check_chart(const Part& chart) {
  chart["name"].text();
  chart["agents"].whole();
  const Part states = chart["states"];
  states.at(0)["parent"].whole(-1, -1);
  for (std::size_t index = 0; index < states.size(); ++index) {
    const Part state = states.at(index);
    if (index > 0) state["parent"].whole(0, static_cast<std::int64_t>(index) - 1);
    for (const char* key : {"path", "kind"}) state[key].text();
    for (const char* key : {"ticks", "entries"}) state[key].whole();
    state["initial"].must(state["initial"].value().is_boolean(), "true or false");
  }
  chart["variables"].each([](const Part& variable) {
    for (const char* key : {"name", "type"}) variable[key].text();
    variable["options"].each(check_text);
  });
  const auto check_state = [&](const Part& state) { state.index_in(states.value()); };
  chart["rows"].each([&](const Part& row) {
    check_state(row["state"]);
    for (const char* key : {"file", "on", "if", "do", "to"}) row[key].text();
    for (const char* key : {"row", "fired"}) row[key].whole();
    row["targets"].each(check_state);
    row["terms"].each(check_text);
  });
  check_changes(chart["population"], [&](const Part& sample) {
    for (std::size_t index = 1; index < sample.size(); index += 2) {
      check_state(sample.at(index));
      sample.at(index + 1).whole();
    }
  });
}

void check_step(const Part& step, const json& chart) {
  const json& kind = step.at(0).value();
  if (!kind.is_string()) step.at(0).index_in(chart.at("rows"));
  if (kind == "+" || kind == "-") {
    step.at(1).index_in(chart.at("states"));
  } else if (kind != "t" && kind != "x") {
    step.at(1).text();
  }
}

void check_agent(const Part& agent, const json& charts) {
  const json& chart = charts[agent["chart"].index_in(charts)];
  agent["name"].text();
  agent["id"].whole();
  const std::int64_t first = agent["first"].whole();
  const bool has_detail = agent["detail"].whole(-1, agent["last"].whole(first)) >= first;
  agent["states"].at(0).at(0).whole(first, first);
  if (has_detail) agent["why"].at(0).at(0).whole(first, first);
  check_changes(agent["states"], [&](const Part& entry) {
    entry.each([&](const Part& state) { state.index_in(chart.at("states")); }, 1);
  });
  check_changes(agent["why"],
                [&](const Part& entry) { entry.each([&](const Part& step) { check_step(step, chart); }, 1); });
  const Part values = agent["values"];
  values.must(!has_detail || values.size() == chart.at("variables").size(), "a list for each variable");
  values.each([](const Part& changes) {
    changes.must(changes.size() % 2 == 0, "pairs of a tick and a value");
    for (std::size_t index = 0; index < changes.size(); index += 2) changes.at(index).whole();
  });
}

void check_trace(const json& file) {
  if (!file.is_object() || !file.contains("stance_trace"))
    throw std::invalid_argument{"this is not a trace. A stance::Tracer writes one, and `stance run --report` a page"};
  const Part trace{file};
  if (trace["stance_trace"].whole(1) > 1) throw std::invalid_argument{"the trace is from a newer Stance"};
  trace["title"].text();
  trace["rate"].must(trace["rate"].value().is_number() && trace["rate"].value() > 0, "a number above 0");
  trace["last"].whole(trace["first"].whole());
  trace["left_out"].each(check_text);
  trace["names"].must(trace["names"].value().is_object(), "an object");
  trace["charts"].each(check_chart);
  trace["agents"].each([&](const Part& agent) { check_agent(agent, file.at("charts")); });
  check_changes(trace["mail"], [](const Part& letter) {
    letter.at(1).whole();
    letter.at(2).whole();
    letter.at(3).text();
  });
}

}  // namespace

json read_trace(const std::string& path) {
  std::ifstream file{path, std::ios::binary};
  if (std::error_code ignored; !file || std::filesystem::is_directory(path, ignored))
    throw std::system_error{file ? EISDIR : errno, std::generic_category(), "cannot read '" + path + "'"};
  try {
    json trace = json::parse(file);
    // Copying and writing JSON recurse.
    std::vector<std::pair<const json*, int>> pending{{&trace, 0}};
    while (!pending.empty()) {
      const auto [part, depth] = pending.back();
      pending.pop_back();
      if (depth > 16) throw std::invalid_argument{"this is not a trace: it is nested too deeply"};
      for (const json& inner : *part) {
        if (inner.is_structured()) pending.emplace_back(&inner, depth + 1);
      }
    }
    check_trace(trace);
    return trace;
  } catch (const json::parse_error& error) {
    throw std::runtime_error{
        fmt::format("{}: this is not a whole trace: its JSON is broken at byte {}. A stance::Tracer writes one, and "
                    "`stance run --report` a page",
                    path, error.byte)};
  } catch (const json::out_of_range&) {
    throw std::runtime_error{path + ": the trace is damaged: a number is too large"};
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error{path + ": " + error.what()};
  }
}

}  // namespace stance::cli

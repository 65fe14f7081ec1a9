// Reads a trace from a file, and checks that it has the structure that the inspector needs.
#include "inspection/trace_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <system_error>

#include "import/files/kinds.hpp"

namespace stance::cli {
namespace {

using nlohmann::json;

// A JSON value together with its path from the root, so that an error can say where the trace is damaged.
class JsonNode {
 public:
  explicit JsonNode(const json& value, const JsonNode* parent = nullptr, std::string name = {})
      : value_(value), parent_(parent), name_(std::move(name)) {}

  const json& value() const { return value_; }

  void require(bool condition, std::string_view expected) const {
    if (!condition) throw std::invalid_argument{fmt::format("the trace is damaged: {} should be {}", path(), expected)};
  }

  JsonNode operator[](const char* key) const {
    require(value_.is_object() && value_.contains(key), fmt::format("an object with '{}'", key));
    return JsonNode{value_[key], this, key};
  }
  JsonNode at(std::size_t index) const {
    require(index < size(), "longer");
    return JsonNode{value_[index], this, std::to_string(index)};
  }
  std::size_t size() const {
    require(value_.is_array(), "a list");
    return value_.size();
  }
  void for_each(const auto& check, std::size_t first = 0) const {
    for (std::size_t index = first; index < size(); ++index) check(at(index));
  }

  /// Checks each item of a list that traces of the first release do not have.
  void for_each_in_optional(const char* key, const auto& check) const {
    if (value_.contains(key)) (*this)[key].for_each(check);
  }

  void require_text() const { require(value_.is_string(), "text"); }
  std::int64_t require_integer(std::int64_t minimum = 0, std::int64_t maximum = std::int64_t{1} << 53) const {
    require(value_.is_number_integer() && value_.get<double>() >= static_cast<double>(minimum) &&
                value_.get<double>() <= static_cast<double>(maximum),
            "a whole number in range");
    return value_;
  }
  std::size_t require_index_in(const json& list) const {
    return static_cast<std::size_t>(require_integer(0, std::ssize(list) - 1));
  }

 private:
  std::string path() const { return parent_ == nullptr ? "" : parent_->path() + "/" + name_; }

  const json& value_;
  const JsonNode* parent_;
  std::string name_;
};

void check_text(const JsonNode& node) { node.require_text(); }

// Checks a list of changes. Each change is a list that starts with its tick, and the ticks must not decrease.
void check_changes(const JsonNode& changes, const auto& check_rest) {
  std::int64_t latest = 0;
  changes.for_each([&](const JsonNode& change) {
    latest = change.at(0).require_integer(latest);
    check_rest(change);
  });
}

void check_place(const JsonNode& place) {
  place["file"].require_text();
  place["row"].require_integer();
}

void check_constant(const JsonNode& constant) {
  constant.at(0).require_text();
  constant.at(1);
}

void check_row(const JsonNode& row, const json& states) {
  const auto check_state = [&](const JsonNode& state) { state.require_index_in(states); };
  check_state(row["state"]);
  check_place(row);
  for (const char* key : {"on", "if", "do", "to"}) row[key].require_text();
  row["fired"].require_integer();
  row["targets"].for_each(check_state);
  row["terms"].for_each(check_text);
  if (row.value().contains("used_at")) check_place(row["used_at"]);
  if (row.value().contains("keyword") && row["keyword"].value() == "best") row["weights"].size();
  row.for_each_in_optional("weights", [](const JsonNode& choice) {
    choice["to"].require_text();
    choice["terms"].for_each(check_text);
  });
}

void check_chart(const JsonNode& chart) {
  chart["name"].require_text();
  chart["agents"].require_integer();
  const JsonNode states = chart["states"];
  states.at(0)["parent"].require_integer(-1, -1);
  for (std::size_t index = 0; index < states.size(); ++index) {
    const JsonNode state = states.at(index);
    if (index > 0) state["parent"].require_integer(0, static_cast<std::int64_t>(index) - 1);
    for (const char* key : {"path", "kind"}) state[key].require_text();
    for (const char* key : {"ticks", "entries"}) state[key].require_integer();
    state["initial"].require(state["initial"].value().is_boolean(), "true or false");
  }
  chart["variables"].for_each([](const JsonNode& variable) {
    for (const char* key : {"name", "type"}) variable[key].require_text();
    variable["options"].for_each(check_text);
  });
  const auto check_state = [&](const JsonNode& state) { state.require_index_in(states.value()); };
  chart["rows"].for_each([&](const JsonNode& row) { check_row(row, states.value()); });
  chart.for_each_in_optional("constants", check_constant);
  chart.for_each_in_optional("parts", [&](const JsonNode& part) {
    part["name"].require_text();
    check_state(part["state"]);
    part["constants"].for_each(check_constant);
  });
  chart.for_each_in_optional("misses", [&](const JsonNode& miss) {
    miss.at(0).require_index_in(chart["rows"].value());
    for (const std::size_t field : {1U, 5U}) miss.at(field).require_text();
    for (const std::size_t field : {2U, 3U, 4U}) miss.at(field).require_integer();
    if (miss.at(1).value() == "s") miss.at(2).require_index_in(chart["rows"].value());
  });
  check_changes(chart["population"], [&](const JsonNode& sample) {
    for (std::size_t index = 1; index < sample.size(); index += 2) {
      check_state(sample.at(index));
      sample.at(index + 1).require_integer();
    }
  });
}

void check_step(const JsonNode& step, const json& chart) {
  const json& kind = step.at(0).value();
  const auto is_any_of = [&](std::string_view kinds) {
    return kind.is_string() && kind.get<std::string_view>().size() == 1 &&
           kinds.find(kind.get<std::string_view>()) != std::string_view::npos;
  };
  if (!kind.is_string()) step.at(0).require_index_in(chart.at("rows"));
  if (kind == "+" || kind == "-") {
    step.at(1).require_index_in(chart.at("states"));
  } else if (kind == "=") {
    step.at(1).require_index_in(chart.at("variables"));
  } else if (is_any_of("FIMTSH")) {
    step.at(1);
  } else if (!is_any_of("txzZ")) {
    step.at(1).require_text();
  }
  if (kind == "g") step.at(2);
  if (is_any_of("kKjLd")) step.at(is_any_of("kK") ? 4 : 3);
  if (kind.is_string() || !step.value().back().is_array()) return;
  const JsonNode detail = step.at(step.size() - 1);
  detail.at(0).require_integer();
  if (step.at(1).value() == "s") detail.at(0).require_index_in(chart.at("rows"));
}

void check_values(const JsonNode& changes) {
  changes.require(changes.size() % 2 == 0, "pairs of a tick and a value");
  for (std::size_t index = 0; index < changes.size(); index += 2) changes.at(index).require_integer();
}

void check_agent(const JsonNode& agent, const json& charts) {
  const json& chart = charts[agent["chart"].require_index_in(charts)];
  agent["name"].require_text();
  agent["id"].require_integer();
  if (agent.value().contains("spawned_by")) agent["spawned_by"].require_integer();
  const std::int64_t first = agent["first"].require_integer();
  const bool has_detail = agent["detail"].require_integer(-1, agent["last"].require_integer(first)) >= first;
  agent["states"].at(0).at(0).require_integer(first, first);
  if (has_detail) agent["why"].at(0).at(0).require_integer(first, first);
  check_changes(agent["states"], [&](const JsonNode& entry) {
    entry.for_each([&](const JsonNode& state) { state.require_index_in(chart.at("states")); }, 1);
  });
  const auto check_steps = [&](const JsonNode& entry) {
    entry.for_each([&](const JsonNode& step) { check_step(step, chart); }, 1);
  };
  check_changes(agent["why"], check_steps);
  if (agent.value().contains("status")) check_changes(agent["status"], check_steps);
  if (agent.value().contains("clock"))
    check_changes(agent["clock"], [](const JsonNode& entry) { entry.at(2).require_integer(0, 1); });
  const JsonNode values = agent["values"];
  values.require(!has_detail || values.size() == chart.at("variables").size(), "a list for each variable");
  values.for_each(check_values);
}

void check_shared_variable(const JsonNode& variable) {
  for (const char* key : {"name", "type"}) variable[key].require_text();
  variable["last"].require_integer();
  check_values(variable["values"]);
}

void check_trace(const json& file) {
  if (!file.is_object() || !file.contains("stance_trace"))
    throw std::invalid_argument{"this is not a trace. A stance::Tracer writes one, and `stance run --report` a page"};
  const JsonNode trace{file};
  if (trace["stance_trace"].require_integer(1) > 2) throw std::invalid_argument{"the trace is from a newer Stance"};
  trace["title"].require_text();
  trace["rate"].require(trace["rate"].value().is_number() && trace["rate"].value() > 0, "a number above 0");
  trace["last"].require_integer(trace["first"].require_integer());
  trace["left_out"].for_each(check_text);
  trace["names"].require(trace["names"].value().is_object(), "an object");
  trace["charts"].for_each(check_chart);
  trace["agents"].for_each([&](const JsonNode& agent) { check_agent(agent, file.at("charts")); });
  trace.for_each_in_optional("shared", check_shared_variable);
  trace.for_each_in_optional("undelivered", [](const JsonNode& letter) {
    for (const std::size_t field : {0U, 1U, 4U}) letter.at(field).require_integer();
    for (const std::size_t field : {3U, 6U}) letter.at(field).require_text();
  });
  check_changes(trace["mail"], [](const JsonNode& letter) {
    if (letter.size() > 4 && !letter.at(4).value().is_null()) letter.at(4).require_integer();
    letter.at(1).require_integer();
    letter.at(2).require_integer();
    letter.at(3).require_text();
  });
}

}  // namespace

json read_trace(const std::string& path) {
  std::ifstream file{path, std::ios::binary};
  if (std::error_code ignored; !file || std::filesystem::is_directory(detail::path_of(path), ignored))
    throw std::system_error{file ? EISDIR : errno, std::generic_category(), "cannot read '" + path + "'"};
  try {
    json trace = json::parse(file);
    // The depth is limited because the JSON library copies and writes values by recursion.
    std::vector<std::pair<const json*, int>> pending{{&trace, 0}};
    while (!pending.empty()) {
      const auto [node, depth] = pending.back();
      pending.pop_back();
      if (depth > 16) throw std::invalid_argument{"this is not a trace: it is nested too deeply"};
      for (const json& inner : *node) {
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

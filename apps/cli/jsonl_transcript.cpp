// Writes every record of a run as one line of JSON.
#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "console.hpp"
#include "text.hpp"
#include "transcript.hpp"

namespace stance::cli {
namespace {

using Buffer = fmt::memory_buffer;

void append(Buffer& line, std::string_view text) { line.append(text.data(), text.data() + text.size()); }

void append_string(Buffer& line, std::string_view text) {
  const auto is_syntax = [](char byte) { return byte == '"' || byte == '\\'; };
  const auto is_plain = [&](char byte) { return byte >= ' ' && byte <= '~' && !is_syntax(byte); };
  if (!std::ranges::all_of(text, is_plain)) {
    // JSON allows some control characters without an escape. They are escaped anyway, because terminals and programs
    // that split lines act on them.
    const bool has_controls = printable(text) != text;
    if (has_controls || std::ranges::any_of(text, is_syntax)) {
      return append(line, nlohmann::json(text).dump(-1, ' ', has_controls, nlohmann::json::error_handler_t::replace));
    }
  }
  line.push_back('"');
  append(line, text);
  line.push_back('"');
}

void append_integer(Buffer& line, std::int64_t number) {
  const fmt::format_int digits{number};
  append(line, {digits.data(), digits.size()});
}

// Writes the fewest digits that read back as the same float. The text always has a decimal point or an exponent.
void append_float(Buffer& line, float number) {
  if (!std::isfinite(number)) return append(line, "null");
  std::string digits = fmt::format(FMT_COMPILE("{}"), number);
  if (digits.find('e') != std::string::npos) {
    // Most JSON readers parse a double and then convert it to a float. This rounds twice, which gives the wrong float
    // for a few numbers, such as 7.038531e-26. Those numbers get more digits.
    if (static_cast<float>(parse_real(digits).value_or(0)) != number) digits = fmt::format("{:.9g}", number);
  } else if (digits.find('.') == std::string::npos) {
    digits += ".0";
  }
  append(line, digits);
}

class JsonlTranscript final : public Transcript {
 public:
  JsonlTranscript(const World& world, Console& console) : world_(world), console_(console) {}

  void record(const Record& record) override {
    switch (record.type) {
      case Record::Type::enter: return write_text(record, R"("enter","state":)", record.state);
      case Record::Type::exit: return write_text(record, R"("exit","state":)", record.state);
      case Record::Type::say: return write_text(record, R"("say","text":)", record.text);
      case Record::Type::call: return write_call(record);
      case Record::Type::receive: return write_receive(record);
      case Record::Type::spawn: return write_spawn(record);
      case Record::Type::remove: return write_removal(record);
      default: return;
    }
  }

  void removed(AgentId agent) override { names_[agent.number % names_.size()].agent = {}; }

  void agents_changed() override { std::ranges::fill(names_, CachedName{}); }

  void status(std::span<const Variable> shared, std::span<const AgentId> agents) override {
    if (!shared.empty()) {
      begin(world_.tick(), {}, R"("shared")");
      end_with_variables(shared);
    }
    for (const AgentId agent : agents) {
      if (console_.output_failed()) return;
      begin(world_.tick(), agent, R"("status","states":[)");
      append_each(world_.states(agent), [&](std::string_view path) { append_string(line_, path); });
      line_.push_back(']');
      end_with_variables(world_.variables(agent));
    }
  }

 private:
  void end_with_variables(std::span<const Variable> variables) {
    append(line_, R"(,"vars":{)");
    append_each(variables, [&](const Variable& variable) {
      append_string(line_, variable.name);
      line_.push_back(':');
      append_value(variable.value);
    });
    line_.push_back('}');
    end();
  }

  void write_spawn(const Record& record) {
    begin(record.tick, record.agent, R"("spawn","chart":)");
    append_string(line_, record.name);
    append(line_, R"(,"by":)");
    append_agent(record.by);
    end();
  }

  void write_removal(const Record& record) {
    begin(record.tick, record.agent, R"("remove")");
    end();
  }

  void write_text(const Record& record, std::string_view type_and_key, std::string_view text) {
    begin(record.tick, record.agent, type_and_key);
    append_string(line_, text);
    end();
  }

  void write_call(const Record& record) {
    begin(record.tick, record.agent, R"("call","name":)");
    append_string(line_, record.name);
    append(line_, R"(,"args":[)");
    append_each(record.args, [&](const Value& argument) { append_value(argument); });
    line_.push_back(']');
    end();
  }

  void write_receive(const Record& record) {
    begin(record.tick, record.agent, R"("receive","events":[)");
    append_each(record.message->events(), [&](const Event& event) { append_string(line_, event.name()); });
    append(line_, R"(],"from":)");
    append_agent(record.message->sender());
    end();
  }

  void begin(std::int64_t tick, AgentId agent, std::string_view type_and_key) {
    line_.clear();
    append(line_, R"({"tick":)");
    append_integer(line_, tick);
    append(line_, R"(,"agent":)");
    append_agent(agent);
    append(line_, R"(,"type":)");
    append(line_, type_and_key);
  }

  void end() {
    append(line_, "}\n");
    console_.write({line_.data(), line_.size()});
  }

  void append_each(const auto& items, const auto& append_item) {
    bool first = true;
    for (const auto& item : items) {
      if (!std::exchange(first, false)) line_.push_back(',');
      append_item(item);
    }
  }

  void append_value(const Value& value) {
    if (const auto* number = std::get_if<std::int32_t>(&value)) return append_integer(line_, *number);
    if (const auto* number = std::get_if<float>(&value)) return append_float(line_, *number);
    if (const auto* truth = std::get_if<bool>(&value)) return append(line_, *truth ? "true" : "false");
    if (const auto* agent = std::get_if<AgentId>(&value)) return append_agent(*agent);
    append_string(line_, std::get<std::string_view>(value));
  }

  void append_agent(AgentId agent) {
    if (!agent) return append(line_, "null");
    CachedName& cached = names_[agent.number % names_.size()];
    if (cached.agent == agent) return append(line_, cached.json);
    const std::size_t start = line_.size();
    append_string(line_, world_.name(agent));
    cached.agent = agent;
    cached.json.assign(line_.data() + start, line_.size() - start);
  }

  struct CachedName {
    AgentId agent;
    std::string json;
  };

  const World& world_;
  Console& console_;
  Buffer line_;
  // The cache has a fixed size, so that it does not grow with the number of agents.
  std::vector<CachedName> names_{std::size_t{1} << 14};
};

}  // namespace

std::unique_ptr<Transcript> jsonl_transcript(const World& world, Console& console) {
  return std::make_unique<JsonlTranscript>(world, console);
}

}  // namespace stance::cli

// Parses a trace for the page. As a tree, the long lists of an agent would take fifteen times the memory of their text.
// So each of their items is turned back into text as soon as it has been read.
#include "studio/sentences/packed_trace.hpp"

#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <utility>

#include "studio/sentences/sentences.hpp"

namespace stance::studio {
namespace {

using nlohmann::json;

class TracePacker {
 public:
  // This is the parser's callback. It returns false for a value that the tree should not keep.
  bool visit(int depth, json::parse_event_t event, json& parsed) {
    using Parsed = json::parse_event_t;
    constexpr int agent_depth = 2;
    constexpr int list_depth = 3;
    if (event == Parsed::key && depth == 1) is_in_agents_ = parsed == "agents";
    if (!is_in_agents_) return true;
    if (event == Parsed::key && depth == list_depth) list_ = parsed.get<std::string>();
    if (event == Parsed::object_end && depth == agent_depth) finish_agent(parsed);
    const bool is_values = list_ == "values";
    const bool is_packed = is_values || list_ == "why" || list_ == "status" || list_ == "states" || list_ == "clock";
    if (depth < list_depth || event == Parsed::key || !is_packed) return true;

    // The list of values holds one list for each variable.
    if (depth < list_depth + (is_values ? 2 : 1)) {
      if (event == Parsed::array_start) append_item("[");
      if (event == Parsed::array_end) text_.push_back(']');
      if (event == Parsed::array_end && depth == list_depth) parsed = json::binary(std::exchange(text_, {}));
      return true;
    }
    if (depth > list_depth + (is_values ? 2 : 1) || event == Parsed::array_start || event == Parsed::object_start)
      return true;
    if (!is_values && list_ != "clock") note_entry(parsed);
    append_item(parsed.dump(-1, ' ', false, json::error_handler_t::replace));
    return false;
  }

 private:
  void append_item(const std::string& item) {
    if (!text_.empty() && text_.back() != '[') text_.push_back(',');
    text_.insert(text_.end(), item.begin(), item.end());
  }

  void note_entry(json& entry) {
    if (list_ == "why") remove_redundant_steps(entry);
    for (auto item = entry.begin() + 1; item != entry.end(); ++item) {
      if (list_ == "states") {
        leaves_.insert(item->get<std::size_t>());
      } else if (json& example = examples_[sentence_key(*item)]; example.is_null()) {
        example = *item;
      }
    }
  }

  void finish_agent(json& agent) {
    agent["leaves"] = std::exchange(leaves_, {});
    agent["examples"] = std::exchange(examples_, json::object());
  }

  bool is_in_agents_ = false;
  std::string list_;  // the member of the agent that is being read
  json::binary_t::container_type text_;
  std::set<std::size_t> leaves_;
  json examples_ = json::object();
};

// In JSON, '<' occurs only inside strings.
void append_escaped(std::string& page, const auto& bytes) {
  for (const auto c : bytes) {
    if (c == '<') {
      page += "\\u003c";
    } else {
      page += static_cast<char>(c);
    }
  }
}

}  // namespace

void append_json(std::string& text, const json& value) {
  if (value.is_binary()) return append_escaped(text, value.get_binary());
  const bool may_hold_binary = value.is_object() || (value.is_array() && !value.empty() && value[0].is_object());
  if (!may_hold_binary) return append_escaped(text, value.dump(-1, ' ', false, json::error_handler_t::replace));
  text += value.is_object() ? '{' : '[';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) text += ',';
    if (value.is_object()) {
      append_json(text, item.key());
      text += ':';
    }
    append_json(text, *item);
  }
  text += value.is_object() ? '}' : ']';
}

json pack_trace(const std::string& text) {
  TracePacker packer;
  return json::parse(
      text, [&](int depth, json::parse_event_t event, json& value) { return packer.visit(depth, event, value); });
}

}  // namespace stance::studio

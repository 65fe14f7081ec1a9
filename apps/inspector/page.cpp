// Inserts a trace or a sweep into the embedded HTML of its page.
#include "page.hpp"

#include <nlohmann/json.hpp>
#include <string_view>

namespace stance::cli {
namespace {

using nlohmann::json;

// NOLINTNEXTLINE(modernize-avoid-c-arrays): only the compiler knows the length
constexpr unsigned char page_bytes[] = {
#include "page_bytes.inc"
};
// NOLINTNEXTLINE(modernize-avoid-c-arrays): the same
constexpr unsigned char sweep_bytes[] = {
#include "sweep_bytes.inc"
};

// Escapes every '<', so that no text in the trace can end the <script> element or start an HTML comment. In JSON,
// that character occurs only inside strings.
void append_escaped(std::string& page, const auto& text) {
  for (const auto c : text) {
    if (c == '<') {
      page += "\\u003c";
    } else {
      page += static_cast<char>(c);
    }
  }
}

// A binary value holds JSON that is text already.
void append_json(std::string& page, const json& value) {
  if (value.is_binary()) return append_escaped(page, value.get_binary());
  const bool may_hold_binary = value.is_object() || (value.is_array() && !value.empty() && value[0].is_object());
  if (!may_hold_binary) return append_escaped(page, value.dump(-1, ' ', false, json::error_handler_t::replace));
  page += value.is_object() ? '{' : '[';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) page += ',';
    if (value.is_object()) {
      append_json(page, item.key());
      page += ':';
    }
    append_json(page, *item);
  }
  page += value.is_object() ? '}' : ']';
}

// Writes one part of the trace as its own element, so that the page can parse it only when it is needed.
void append_part(std::string& page, const std::string& name, const json& value) {
  page += R"(<script type="application/json" id="trace-)" + name + "\">";
  append_json(page, value);
  page += "</script>\n";
}

void append_trace(std::string& page, const json& trace) {
  json outline = json::object();
  for (const auto& [key, value] : trace.items()) {
    if (key != "agents") outline[key] = value;
  }
  json& agents = outline["agents"] = json::array();
  if (trace.contains("agents")) {
    for (const json& agent : trace["agents"]) {
      json summary = json::object();
      for (const auto& [key, value] : agent.items()) {
        if (key == "values" || key == "why" || key == "status") {
          append_part(page, key + '-' + std::to_string(agents.size()), value);
        } else {
          summary[key] = value;
        }
      }
      agents.push_back(std::move(summary));
    }
  }
  append_part(page, "outline", outline);
}

}  // namespace

std::string inspector_page(const json& trace) {
  constexpr std::string_view marker = "<!-- trace -->";
  const std::string empty_page(std::begin(page_bytes), std::end(page_bytes));
  const std::size_t marker_at = empty_page.find(marker);
  std::string page = empty_page.substr(0, marker_at);
  append_trace(page, trace);
  return page.append(empty_page, marker_at + marker.size());
}

std::string sweep_page(const json& sweep) {
  constexpr std::string_view marker = "<!-- sweep -->";
  std::string data = R"(<script type="application/json" id="sweep">)";
  append_json(data, sweep);
  std::string page(std::begin(sweep_bytes), std::end(sweep_bytes));
  return page.replace(page.find(marker), marker.size(), data + "</script>");
}

}  // namespace stance::cli

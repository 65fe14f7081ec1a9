// Inserts a trace or a sweep into the embedded HTML of its page.
#include "page.hpp"

#include <nlohmann/json.hpp>
#include <string_view>

#include "studio/sentences/packed_trace.hpp"

namespace stance::cli {
namespace {

using nlohmann::json;
using studio::append_json;

// NOLINTNEXTLINE(modernize-avoid-c-arrays): only the compiler knows the length
constexpr unsigned char page_bytes[] = {
#include "page_bytes.inc"
};
// NOLINTNEXTLINE(modernize-avoid-c-arrays): the same
constexpr unsigned char sweep_bytes[] = {
#include "sweep_bytes.inc"
};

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

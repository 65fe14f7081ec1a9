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

// Without a '<', no text can end the element or start a comment. JSON has that character only inside strings.
void append_json(std::string& page, const json& value) {
  for (const char c : value.dump(-1, ' ', false, json::error_handler_t::replace)) {
    if (c == '<') {
      page += "\\u003c";
    } else {
      page += c;
    }
  }
}

// Each part is an element of its own, which the page parses only when it needs it.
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
      json brief = json::object();
      for (const auto& [key, value] : agent.items()) {
        if (key == "values" || key == "why") {
          append_part(page, key + '-' + std::to_string(agents.size()), value);
        } else {
          brief[key] = value;
        }
      }
      agents.push_back(std::move(brief));
    }
  }
  append_part(page, "outline", outline);
}

}  // namespace

std::string inspector_page(const json& trace) {
  constexpr std::string_view marker = "<!-- trace -->";
  const std::string blank(std::begin(page_bytes), std::end(page_bytes));
  const std::size_t place = blank.find(marker);
  std::string page = blank.substr(0, place);
  append_trace(page, trace);
  return page.append(blank, place + marker.size());
}

}  // namespace stance::cli

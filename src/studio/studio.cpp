#include "studio/studio.hpp"

#include "base/text.hpp"
#include "stance/detail/floats.hpp"
#include "stance/world.hpp"
#include "studio/drawing.hpp"
#include "studio/places.hpp"
#include "studio/sentences/packed_trace.hpp"

namespace stance::studio {

std::string Studio::answer(std::string_view request) {
  const json parsed = json::parse(request, nullptr, /*allow_exceptions=*/false);
  const json answered = parsed.is_object() ? answer(Request{parsed}) : refusal("A request must be a JSON object.");
  if (!answered.contains("trace")) return answered.dump(-1, ' ', false, json::error_handler_t::replace);
  std::string text;
  append_json(text, answered);
  return text;
}

json Studio::answer(const Request& request) {
  if (request.is("hello"))
    return {{"mode", setup_.mode}, {"title", setup_.title}, {"hasFiles", static_cast<bool>(setup_.folder)}};
  if (request.is("split")) return workspace_.split(request.text("name"), request.text("text"));
  if (request.is("check")) return workspace_.check(request.list("files"));
  if (request.is("drawing")) return drawing(request.text("chart"));
  if (request.is("test")) {
    const double rate = request.number("rate", WorldOptions{}.rate);
    return detail::is_finite(rate) && rate > 0 ? workspace_.test(rate, is_closing_)
                                               : refusal("The rate must be a number above 0.");
  }
  if (request.is("files") || request.is("save"))
    return setup_.folder ? setup_.folder(request) : refusal("There is no folder of sheets here.");
  json answered = setup_.world(request, workspace_);
  if (answered.is_null()) return refusal("There is no method " + detail::quoted(request.text("method")) + " here.");
  if (request.is("trace") && answered.contains("text")) return {{"trace", finish_trace(answered["text"])}};
  return answered;
}

json Studio::drawing(std::string_view chart) const {
  if (const std::optional<Draft>& draft = workspace_.draft()) {
    for (const detail::ChartDraft& sheet : detail::tables_of(*draft).charts) {
      if (detail::same_name(sheet.name.text, chart)) return drawing_json(sheet, detail::tables_of(*draft));
    }
  }
  for (const json& traced : traced_charts_) {
    if (detail::same_name(Request{traced}.text("name"), chart)) return drawing_json(traced);
  }
  const std::string note = workspace_.read_errors().empty() || workspace_.draft()
                               ? "There is no chart " + detail::quoted(chart) + "."
                               : "The chart cannot be drawn: " + first_error(workspace_.read_errors());
  return no_drawing(note);
}

// In a game this runs on the server's thread, so the game pays only for writing the text.
json Studio::finish_trace(const std::string& text) {
  if (text.empty()) return {};
  json trace = pack_trace(text);
  if (trace["charts"].empty() || trace["last"] < trace["first"]) return {};
  for (json& chart : trace["charts"]) {
    for (json& row : chart["rows"]) row["file"] = std::string{name_in_world(Request{row}.text("file"))};
  }
  if (std::string_view{setup_.mode} == "game") traced_charts_ = trace["charts"];
  add_sentences(trace);
  trace["title"] = setup_.title;
  return trace;
}

}  // namespace stance::studio

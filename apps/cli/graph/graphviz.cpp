// Runs Graphviz to lay out and draw diagrams.
// It runs in a child process, because it cannot be interrupted, leaks memory, and crashes on some graphs.
#include "graph/graphviz.hpp"

#include <gvc.h>

#include <chrono>
#include <cstring>
#include <utility>

#include "os/os.hpp"
#include "studio/graph/formats.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

enum class ChildStatus { done = 0, failed = 1, no_plugin = 70, out_of_time = os::ChildResult::out_of_time };

// A request and a reply are lists of frames. A frame is a size, and then that many bytes.
std::string framed(std::string_view bytes) {
  const std::size_t size = bytes.size();
  std::string frame(sizeof size, '\0');
  std::memcpy(frame.data(), &size, sizeof size);
  return frame.append(bytes);
}

// A frame that was cut short is left out.
std::vector<std::string> split_frames(std::string_view bytes) {
  std::vector<std::string> frames;
  for (std::size_t size = 0; bytes.size() >= sizeof size; bytes.remove_prefix(size)) {
    std::memcpy(&size, bytes.data(), sizeof size);
    bytes.remove_prefix(sizeof size);
    if (size > bytes.size()) break;
    frames.emplace_back(bytes.substr(0, size));
  }
  return frames;
}

void set_graph_attribute(Agraph_t* graph, std::string name, std::string value) {
  std::string default_value;
  agsafeset(graph, name.data(), value.data(), default_value.data());
}

// Returns 0 in the type that gvRenderData uses for a size, which differs between versions of Graphviz.
template <class Size>
Size zero_size_for(int (* /*render*/)(GVC_t*, Agraph_t*, const char*, char**, Size*)) {
  return 0;
}

// Runs in the child process. Draws a graph, and sends the picture to the parent.
ChildStatus send_picture(GVC_t* context, const std::string& dot, const std::string& format) {
  Agraph_t* graph = agmemread(dot.c_str());
  if (graph == nullptr) return ChildStatus::failed;
  if (format == "png") {
    set_graph_attribute(graph, "dpi", "144");
    set_graph_attribute(graph, "size", "56,56");  // The size is in inches. A larger picture is scaled down.
  }
  agseterr(AGMAX);  // This keeps the messages for aglasterr.
  char* bytes = nullptr;
  auto size = zero_size_for(gvRenderData);
  if (gvLayout(context, graph, "dot") != 0 || gvRenderData(context, graph, format.c_str(), &bytes, &size) != 0) {
    // Graphviz returns the same status for every failure, so only its message says what went wrong.
    const char* message = aglasterr();
    const bool lacks_plugin =
        message != nullptr && std::string_view{message}.find("not recognized") != std::string::npos;
    return lacks_plugin ? ChildStatus::no_plugin : ChildStatus::failed;
  }
  if (size == 0 || !os::send_reply(framed({bytes, size}))) return ChildStatus::failed;
  gvFreeRenderData(bytes);
  gvFreeLayout(context, graph);
  agclose(graph);
  return ChildStatus::done;
}

struct ChildResult {
  std::vector<std::string> pictures;  // The child stops at the first graph that it cannot draw.
  ChildStatus outcome;
};

ChildResult run_graphviz(std::span<const std::string> dots, const std::string& format, unsigned seconds) {
  std::string request = framed(format) + framed(std::to_string(seconds));
  for (const std::string& dot : dots) request += framed(dot);
  const os::ChildResult result = os::run_child(request);
  return {split_frames(result.reply), static_cast<ChildStatus>(result.status)};
}

}  // namespace

int draw_in_child(std::string_view request) {
  const std::vector<std::string> frames = split_frames(request);
  const std::string& format = frames.at(0);
  const std::chrono::seconds limit{std::stol(frames.at(1))};
  GVC_t* context = gvContext();
  ChildStatus status = ChildStatus::done;
  for (std::size_t index = 2; index < frames.size() && status == ChildStatus::done; ++index) {
    os::limit_processor_time(limit);
    status = send_picture(context, frames[index], format);
  }
  return static_cast<int>(status);
}

std::string draw(std::span<Diagram> charts, const std::string& format, DrawingLimits limits) {
  std::size_t elements = 0;
  for (const Diagram& chart : charts) elements += chart.size();
  if (elements > limits.elements) {
    throw DrawingError{"this is too large to draw: it has " + with_commas(elements) +
                       " boxes and arrows, and the limit is " + with_commas(limits.elements)};
  }
  for (Diagram& chart : charts) shorten_back_edges(chart);
  const std::string dot = to_dot(charts);
  auto [pictures, outcome] = run_graphviz({&dot, 1}, format, limits.seconds);
  if (!pictures.empty()) return std::move(pictures.front());
  if (outcome == ChildStatus::no_plugin) {
    throw DrawingError{"Graphviz lacks its plugins for dot and ." + format +
                       " (on Debian, install libgvc6; elsewhere, install Graphviz and run 'dot -c')"};
  }
  if (outcome == ChildStatus::out_of_time) {
    throw DrawingError{"this is too large to draw: Graphviz found no layout in " + counted(limits.seconds, "second")};
  }
  throw DrawingError{"Graphviz failed to draw this"};
}

std::vector<std::string> draw_each_as_svg(std::span<const std::string> dots, unsigned seconds) {
  std::vector<std::string> all;
  while (all.size() < dots.size()) {
    ChildResult result = run_graphviz(dots.subspan(all.size()), "svg", seconds);
    for (std::string& picture : result.pictures) all.push_back(std::move(picture));
    if (result.outcome == ChildStatus::no_plugin) all.resize(dots.size());
    if (all.size() < dots.size()) all.emplace_back();  // A new child continues after the graph that failed.
  }
  return all;
}

}  // namespace stance::cli

// Graphviz cannot be interrupted, leaks, and crashes on some graphs. So it works in a child process.
#include "graph/graphviz.hpp"

#include <fcntl.h>
#include <gvc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "graph/formats.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

enum class Drawing { done = 0, failed = 1, no_plugin = 70, out_of_time };

[[noreturn]] void end_drawing(Drawing outcome) { _exit(static_cast<int>(outcome)); }

void set_graph_attribute(Agraph_t* graph, std::string name, std::string value) {
  std::string otherwise;
  agsafeset(graph, name.data(), value.data(), otherwise.data());
}

[[noreturn]] void draw_in_child(const std::string& dot, const std::string& format, unsigned seconds, int out) {
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);  // Its warnings are about our graph, not the user's chart.
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGXCPU, [](int) { end_drawing(Drawing::out_of_time); });
  const rlimit time{seconds, seconds + 1};
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CPU, &time);
  setrlimit(RLIMIT_CORE, &no_core);

  GVC_t* context = gvContext();
  Agraph_t* graph = agmemread(dot.c_str());
  std::FILE* file = fdopen(out, "wb");
  if (graph == nullptr || file == nullptr) end_drawing(Drawing::failed);
  if (format == "png") {
    set_graph_attribute(graph, "dpi", "144");
    set_graph_attribute(graph, "size", "56,56");  // In inches: a larger picture is scaled down.
  }
  const auto fail = [] {
    // Graphviz has one status for every failure, and tells them apart only in words.
    const char* words = aglasterr();
    const bool lacks_plugin = words != nullptr && std::string_view{words}.find("not recognized") != std::string::npos;
    end_drawing(lacks_plugin ? Drawing::no_plugin : Drawing::failed);
  };
  agseterr(AGMAX);  // Keeps messages for aglasterr.
  if (gvLayout(context, graph, "dot") != 0 || gvRender(context, graph, format.c_str(), file) != 0) fail();
  end_drawing(std::fflush(file) == 0 ? Drawing::done : Drawing::failed);
}

std::string read_to_end(int from) {
  std::string bytes;
  std::array<char, 16384> block{};
  for (;;) {
    const ssize_t count = read(from, block.data(), block.size());
    if (count > 0) {
      bytes.append(block.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
      return bytes;
    }
  }
}

}  // namespace

std::string draw(std::span<Diagram> charts, const std::string& format, DrawingLimits limits) {
  std::size_t parts = 0;
  for (const Diagram& chart : charts) parts += chart.size();
  if (parts > limits.parts) {
    throw Undrawable{"this is too large to draw: it has " + with_commas(parts) +
                     " boxes and arrows, and the limit is " + with_commas(limits.parts)};
  }
  for (Diagram& chart : charts) untangle(chart);
  const std::string dot = to_dot(charts);
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error{errno, std::generic_category(), "cannot start Graphviz"};
  std::signal(SIGCHLD, SIG_DFL);  // If it came ignored, the child's status would be lost.
  std::fflush(nullptr);           // Graphviz may call exit, which would write buffered text again.
  const pid_t child = fork();
  const int fork_error = errno;
  close(ends[child == 0 ? 0 : 1]);
  if (child == 0) draw_in_child(dot, format, limits.seconds, ends[1]);
  std::string picture = read_to_end(ends[0]);
  close(ends[0]);
  if (child < 0) throw std::system_error{fork_error, std::generic_category(), "cannot start Graphviz"};

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  const Drawing outcome = WIFEXITED(status) ? static_cast<Drawing>(WEXITSTATUS(status)) : Drawing::failed;
  if (outcome == Drawing::done && !picture.empty()) return picture;
  if (outcome == Drawing::no_plugin) {
    throw Undrawable{"Graphviz lacks its plugins for dot and ." + format +
                     " (on Debian, install libgvc6; elsewhere, install Graphviz and run 'dot -c')"};
  }
  if (outcome == Drawing::out_of_time) {
    throw Undrawable{"this is too large to draw: Graphviz found no layout in " + counted(limits.seconds, "second")};
  }
  throw Undrawable{"Graphviz failed to draw this"};
}

}  // namespace stance::cli

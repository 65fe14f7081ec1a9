// Runs Graphviz to lay out and draw diagrams.
// It runs in a child process, because it cannot be interrupted, leaks memory, and crashes on some graphs.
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

enum class ChildStatus { done = 0, failed = 1, no_plugin = 70, out_of_time };

[[noreturn]] void exit_child(ChildStatus outcome) { _exit(static_cast<int>(outcome)); }

void set_graph_attribute(Agraph_t* graph, std::string name, std::string value) {
  std::string default_value;
  agsafeset(graph, name.data(), value.data(), default_value.data());
}

[[noreturn]] void draw_in_child(const std::string& dot, const std::string& format, unsigned seconds, int out) {
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);  // Graphviz's warnings would not help the user.
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGXCPU, [](int) { exit_child(ChildStatus::out_of_time); });
  const rlimit time{seconds, seconds + 1};
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CPU, &time);
  setrlimit(RLIMIT_CORE, &no_core);

  GVC_t* context = gvContext();
  Agraph_t* graph = agmemread(dot.c_str());
  std::FILE* file = fdopen(out, "wb");
  if (graph == nullptr || file == nullptr) exit_child(ChildStatus::failed);
  if (format == "png") {
    set_graph_attribute(graph, "dpi", "144");
    set_graph_attribute(graph, "size", "56,56");  // The size is in inches. A larger picture is scaled down.
  }
  const auto fail = [] {
    // Graphviz returns the same status for every failure, so only its message says what went wrong.
    const char* message = aglasterr();
    const bool lacks_plugin =
        message != nullptr && std::string_view{message}.find("not recognized") != std::string::npos;
    exit_child(lacks_plugin ? ChildStatus::no_plugin : ChildStatus::failed);
  };
  agseterr(AGMAX);  // This keeps the messages for aglasterr.
  if (gvLayout(context, graph, "dot") != 0 || gvRender(context, graph, format.c_str(), file) != 0) fail();
  exit_child(std::fflush(file) == 0 ? ChildStatus::done : ChildStatus::failed);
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
  std::size_t elements = 0;
  for (const Diagram& chart : charts) elements += chart.size();
  if (elements > limits.elements) {
    throw DrawingError{"this is too large to draw: it has " + with_commas(elements) +
                       " boxes and arrows, and the limit is " + with_commas(limits.elements)};
  }
  for (Diagram& chart : charts) shorten_back_edges(chart);
  const std::string dot = to_dot(charts);
  std::array<int, 2> pipe_ends{};
  if (pipe(pipe_ends.data()) != 0) throw std::system_error{errno, std::generic_category(), "cannot start Graphviz"};
  std::signal(SIGCHLD, SIG_DFL);  // If our parent left this signal ignored, the child's status would be lost.
  std::fflush(nullptr);           // Graphviz may call exit, which would write buffered text again.
  const pid_t child = fork();
  const int fork_error = errno;
  close(pipe_ends[child == 0 ? 0 : 1]);
  if (child == 0) draw_in_child(dot, format, limits.seconds, pipe_ends[1]);
  std::string picture = read_to_end(pipe_ends[0]);
  close(pipe_ends[0]);
  if (child < 0) throw std::system_error{fork_error, std::generic_category(), "cannot start Graphviz"};

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  const ChildStatus outcome = WIFEXITED(status) ? static_cast<ChildStatus>(WEXITSTATUS(status)) : ChildStatus::failed;
  if (outcome == ChildStatus::done && !picture.empty()) return picture;
  if (outcome == ChildStatus::no_plugin) {
    throw DrawingError{"Graphviz lacks its plugins for dot and ." + format +
                       " (on Debian, install libgvc6; elsewhere, install Graphviz and run 'dot -c')"};
  }
  if (outcome == ChildStatus::out_of_time) {
    throw DrawingError{"this is too large to draw: Graphviz found no layout in " + counted(limits.seconds, "second")};
  }
  throw DrawingError{"Graphviz failed to draw this"};
}

}  // namespace stance::cli

// Runs Graphviz to lay out and draw diagrams.
// It runs in a child process, because it cannot be interrupted, leaks memory, and crashes on some graphs.
#include "graph/graphviz.hpp"

#include <fcntl.h>
#include <gvc.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <system_error>
#include <utility>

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

// Runs in the child process. Writes the size of the picture to `out`, and then its bytes.
void write_picture(GVC_t* context, const std::string& dot, const std::string& format, std::FILE* out) {
  Agraph_t* graph = agmemread(dot.c_str());
  char* bytes = nullptr;
  std::size_t size = 0;
  std::FILE* file = open_memstream(&bytes, &size);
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
  if (std::fclose(file) != 0 || std::fwrite(&size, sizeof size, 1, out) != 1 || std::fwrite(bytes, size, 1, out) != 1 ||
      std::fflush(out) != 0) {
    exit_child(ChildStatus::failed);
  }
  std::free(bytes);
  gvFreeLayout(context, graph);
  agclose(graph);
}

[[noreturn]] void draw_in_child(std::span<const std::string> dots, const std::string& format, unsigned seconds,
                                int out) {
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);  // Graphviz's warnings would not help the user.
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGPROF, [](int) { exit_child(ChildStatus::out_of_time); });
  sigset_t no_signals;
  sigemptyset(&no_signals);
  sigprocmask(SIG_SETMASK, &no_signals, nullptr);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);

  GVC_t* context = gvContext();
  std::FILE* file = fdopen(out, "wb");
  if (file == nullptr) exit_child(ChildStatus::failed);
  itimerval processor_time{};
  processor_time.it_value.tv_sec = seconds;
  for (const std::string& dot : dots) {
    setitimer(ITIMER_PROF, &processor_time, nullptr);
    write_picture(context, dot, format, file);
  }
  exit_child(ChildStatus::done);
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

// Splits the output of a child process into pictures. A picture that was cut short is left out.
std::vector<std::string> split_pictures(std::string_view bytes) {
  std::vector<std::string> pictures;
  for (std::size_t size = 0; bytes.size() >= sizeof size; bytes.remove_prefix(size)) {
    std::memcpy(&size, bytes.data(), sizeof size);
    bytes.remove_prefix(sizeof size);
    if (size > bytes.size()) break;
    pictures.emplace_back(bytes.substr(0, size));
  }
  return pictures;
}

struct ChildResult {
  std::vector<std::string> pictures;  // The child stops at the first graph that it cannot draw.
  ChildStatus outcome;
};

ChildResult run_graphviz(std::span<const std::string> dots, const std::string& format, unsigned seconds) {
  std::array<int, 2> pipe_ends{};
  if (pipe(pipe_ends.data()) != 0) throw std::system_error{errno, std::generic_category(), "cannot start Graphviz"};
  std::signal(SIGCHLD, SIG_DFL);  // If our parent left this signal ignored, the child's status would be lost.
  std::fflush(nullptr);           // Graphviz may call exit, which would write buffered text again.
  const pid_t child = fork();
  const int fork_error = errno;
  close(pipe_ends[child == 0 ? 0 : 1]);
  if (child == 0) draw_in_child(dots, format, seconds, pipe_ends[1]);
  const std::string bytes = read_to_end(pipe_ends[0]);
  close(pipe_ends[0]);
  if (child < 0) throw std::system_error{fork_error, std::generic_category(), "cannot start Graphviz"};

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return {split_pictures(bytes),
          WIFEXITED(status) ? static_cast<ChildStatus>(WEXITSTATUS(status)) : ChildStatus::failed};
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

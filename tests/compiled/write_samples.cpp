// Writes the C++ of all samples to the file that its argument names.
#include <fstream>

#include "backends/cpp/generator.hpp"
#include "compiled/samples.hpp"
#include "stance/stance.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): a sample that is refused must fail the build
int main(int argc, char** argv) {
  using namespace stance;
  struct Owner {};
  if (argc != 2) return 2;
  std::vector<detail::AnyChart> charts;
  for (std::uint32_t seed = 0; seed <= test::random_samples; ++seed) {
    const Draft draft = test::read(test::sample(seed)).value();
    charts.emplace_back(Builder<>{draft, "actor"}.call("note", [](AgentId, int, float) {}).build().value());
    const auto owned = Builder<Owner>{draft, "actor"}.call("note", [](Owner&, int, float) {}).build();
    charts.emplace_back(owned.value());
  }
  std::vector<const detail::Program*> programs;
  programs.reserve(charts.size());
  for (const detail::AnyChart& chart : charts) programs.push_back(chart.program.get());
  return (std::ofstream{argv[1]} << detail::generate_cpp(programs)).flush() ? 0 : 1;
}

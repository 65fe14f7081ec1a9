#include <cstdio>

#include "program.hpp"

namespace release {
namespace {

int& failures() {
  static int count = 0;
  return count;
}

}  // namespace

void expect(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "no longer true: %s\n", claim);
  ++failures();
}

}  // namespace release

int main() {
  using namespace release;
  for (const auto use : {use_values, use_machines, use_worlds, use_saves, use_loop, use_kit}) use();
  use_variants();
  use_others();
  use_reuse_and_timing();
  use_compiling();
  use_testing();
  use_zones();
#ifdef WITH_DEBUG
  use_debugging();
#endif
#ifdef WITH_FILES
  use_files();
#endif
  return failures() == 0 ? 0 : 1;
}

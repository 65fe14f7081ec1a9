// Reads any bytes as sheets, and runs the world if they make one. Form feeds part the sheets.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <stance/stance.hpp>
#include <string_view>
#include <vector>

namespace {

std::vector<stance::Sheet> split_sheets(std::string_view text) {
  std::vector<stance::Sheet> sheets;
  for (const char* file : {"hero.csv", "world.csv", "mob.tsv"}) {
    const std::size_t end = text.find('\f');
    sheets.push_back({file, text.substr(0, end)});
    if (end == std::string_view::npos) break;
    text.remove_prefix(end + 1);
  }
  return sheets;
}

/// A refusal must say why.
template <class T>
bool accepted(const stance::Result<T>& result) {
  const bool silent = stance::to_string(result.diagnostics()).empty();
  if (!result && silent) std::abort();
  return static_cast<bool>(result);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto draft = stance::read_sheets(split_sheets({reinterpret_cast<const char*>(data), size}));
  if (!accepted(draft)) return 0;
  stance::World world{
      {.max_letters = 1000, .max_agents = 300, .max_agent_bytes = 1 << 20, .report = [](const stance::Diagnostic&) {}}};
  if (!accepted(world.load(draft.value()))) return 0;
  for (int tick = 0; tick < 8; ++tick) world.step();
  return 0;
}

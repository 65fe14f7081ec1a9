// Reads each line of its input as a request of the studio's page.
#include <cstddef>
#include <cstdint>

#include "import/files/markdown.hpp"
#include "import/tables/csv.hpp"
#include "studio/player.hpp"
#include "studio/studio.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  namespace studio = stance::studio;
  studio::Player player;
  studio::Studio engine{
      {.formats = {.split_markdown = stance::detail::split_markdown},
       .world = [&](const auto& request, const auto& sheets) { return player.answer(request, sheets); }}};
  for (std::string_view text{reinterpret_cast<const char*>(bytes), size}; !text.empty();) {
    stance::detail::require(studio::json::accept(engine.answer(stance::detail::take_line(text))),
                            "an answer must be JSON");
  }
  return 0;
}

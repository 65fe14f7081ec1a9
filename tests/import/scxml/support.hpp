// Runs SCXML from memory.
#pragma once

#include <gmock/gmock.h>

#include "import/files/scxml/scxml.hpp"
#include "import/tables/world_reader.hpp"
#include "support/play.hpp"

namespace stance::test {

/// The chart `hero`. Unless the text is a whole document, it is put inside <scxml>, on line 1.
inline Result<Draft> read_statechart(std::string text) {
  if (text.find("scxml") == std::string::npos)
    text = "<scxml xmlns='http://www.w3.org/2005/07/scxml'>" + text + "</scxml>";
  const detail::Place file = detail::place_of_file("hero.scxml");
  detail::WorldReader reader{file};
  if (auto chart = detail::read_scxml(text, file, "hero", reader.context().diagnostics))
    reader.add_chart(std::move(*chart));
  return std::move(reader).finish();
}

inline Play statechart(std::string text) { return Play{read_statechart(std::move(text)).value()}; }

}  // namespace stance::test

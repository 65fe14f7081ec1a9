// A fight on the example's own sheets, in which any report is a failure.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "rules/fight.hpp"

namespace duel::test {

inline const Charts& charts() {
  static const Charts loaded = load_charts(STANCE_SOURCE_DIR "/examples/duel/sheets").value();
  return loaded;
}

/// Returns the first name of a path, such as "Dash" for "Dash/Warn".
inline std::string top_state(std::string_view path) { return std::string{path.substr(0, path.find('/'))}; }

inline void fail_on(const stance::Diagnostic& diagnostic) { ADD_FAILURE() << to_string(diagnostic); }

}  // namespace duel::test

// What a statechart in the W3C's sense needs beyond the rows of a sheet, as part of a draft.
#pragma once

#include <string>
#include <vector>

#include "import/draft.hpp"

namespace stance::detail {

/// An action, or a part of a branch. Names and speech stand apart from cells, since they may hold any character.
struct ContentDraft {
  enum class Kind { action, say, raise, send, cancel, when, otherwise, end };

  struct Piece {
    std::string text;
    bool is_expression = false;
  };

  Kind kind = Kind::action;
  Cell cell{};  // an action as in `do`, the test of a `when`, or an event
  std::vector<Piece> speech{};
  std::string label{};  // by which mail can be cancelled
  float seconds = 0;
};

struct TransitionDraft {
  enum class Occasion { transition, entry, exit };

  Occasion occasion = Occasion::transition;
  std::vector<std::string> events{};  // each also stands for those under it; an empty one for any
  std::vector<Cell> targets{};        // the names of states or of histories
  bool is_internal = false;
  std::vector<ContentDraft> content{};  // each `when` has its `end`
};

struct HistoryDraft {
  std::string name;
  std::string state;
  bool is_deep = false;
  TransitionDraft fallback{};  // for when the state has never been left
};

/// How a state starts, where that is more than entering one child.
struct InitialDraft {
  std::string state;  // empty for the whole chart
  TransitionDraft transition{};
};

/// In a chart that has this, names keep their letter case, and a state's name is unique.
struct ScxmlDraft {
  std::vector<HistoryDraft> histories{};
  std::vector<InitialDraft> initials{};
};

}  // namespace stance::detail

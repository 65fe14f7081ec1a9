// The parts of a draft that only a chart from SCXML has.
#pragma once

#include <string>
#include <vector>

#include "import/draft.hpp"

namespace stance::detail {

/// One piece of SCXML's executable content: an action, or a part of an <if>. Labels and spoken text are not kept as
/// cells, because they may hold any character.
struct ContentDraft {
  enum class Kind { action, say, raise, send, cancel, when, otherwise, end };

  struct Piece {
    std::string text;
    bool is_expression = false;
  };

  Kind kind = Kind::action;
  Cell cell{};  // an action as in `do`, the test of a `when`, or an event
  std::vector<Piece> speech{};
  std::string label{};  // the id by which the mail can be cancelled
  float seconds = 0;
};

struct TransitionDraft {
  enum class Occasion { transition, entry, exit };

  Occasion occasion = Occasion::transition;
  std::vector<std::string> events{};  // Each also matches the events under it. An empty one matches any.
  std::vector<Cell> targets{};        // the names of states or of histories
  bool is_internal = false;
  std::vector<ContentDraft> content{};  // Each `when` has a matching `end`.
};

struct HistoryDraft {
  std::string name;
  std::string state;
  bool is_deep = false;
  TransitionDraft fallback{};  // It is taken if the state has never been left.
};

/// A state's initial transition, if it does more than enter one child.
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

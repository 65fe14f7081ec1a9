// The parts of a draft that only a chart from SCXML has.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "import/draft.hpp"

namespace stance::detail {

/// An expression names the data of its event as ECMAScript does: `_event.data`, or `_event.data.x` for the field `x`.
inline constexpr std::string_view event_data = "_event.data";

/// A value that an event carries.
struct FieldDraft {
  std::string name;  // as an expression names it
  Type type = Type::integer;
  Cell value{};  // if it is sent
};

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
  std::vector<FieldDraft> fields{};
};

struct TransitionDraft {
  enum class Occasion { transition, entry, exit };

  Occasion occasion = Occasion::transition;
  std::vector<std::string> events{};  // Each also matches the events under it. An empty one matches any.
  std::vector<Cell> targets{};        // the names of states or of histories
  bool is_internal = false;
  std::vector<ContentDraft> content{};  // Each `when` has a matching `end`.
  std::vector<FieldDraft> fields{};     // those that its condition and its content read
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
  std::map<std::string, std::set<std::string>, std::less<>> fields_read{};  // by the event that transitions wait for

  /// Whether the mail carries one value without a name, as a sheet's mail does, so that the game can read it. It does
  /// if it has one field, and no transition could take that value for another field.
  bool sends_one_value(const ContentDraft& mail) const {
    if (mail.fields.size() != 1) return false;
    for (std::string_view event = mail.cell.text;;) {
      const auto read = fields_read.find(event);
      if (read != fields_read.end() && read->second.size() > read->second.count(mail.fields[0].name)) return false;
      if (event.empty()) return true;
      const std::size_t dot = event.rfind('.');
      event = event.substr(0, dot == std::string_view::npos ? 0 : dot);
    }
  }
};

}  // namespace stance::detail

// What compiled code asks about other agents, and how it asks for new ones.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stance/message.hpp>
#include <string>
#include <vector>

#include "base/cell.hpp"
#include "ir/instruction.hpp"

namespace stance::detail {

/// The name of an agent or a group. The host looks it up while the chart runs.
struct AgentOrGroupName {
  std::string text;
  std::uint64_t key = 0;
};

/// Something that can be read of any agent, whatever its chart. It is 0 for an agent that does not have it.
struct Property {
  enum class Kind : std::uint8_t { variable, state, alive };

  Kind kind = Kind::alive;
  std::string name{};  // of the variable, or the end of a state's path
  Type type = Type::boolean;
  std::uint64_t name_key = 0;
  std::uint64_t key = 0;    // It is equal for equal properties. For a variable, it is its SlotInfo::key.
  std::uint64_t agent = 0;  // the key of a name, if the code reads the property of only that agent
  std::string text{};       // as it was written, with the agent
};

/// A group function, or the `where` of a send. What depends only on the asker is worked out first, by ordinary code,
/// and becomes the arguments. The rest runs over columns of members, and there the spaces of operands mean:
///
/// - `constant`: an argument.
/// - `agent`: a column that depends only on the member, so that all askers can share it. Column 0 holds the ids.
/// - `temporary`: a column that depends on both. Instruction n of `mixed_code` writes column n.
struct Query {
  enum class Kind : std::uint8_t { count, sum, lowest, highest, list };

  /// The test can hold only for members within `radius` of a point, so a grid can find them.
  struct Circle {
    struct Axis {
      Operand member;
      Operand centre;
    };
    std::vector<Axis> axes;  // one or two
    Operand radius;
  };

  /// Kernels cannot call the game's functions. A query that calls one is ordinary code, which a skip passes over, and
  /// which the interpreter runs for one member after another.
  struct Loop {
    Operand member;
    Expression test;
    Expression measure;
  };

  Kind kind = Kind::count;
  AgentOrGroupName group{};
  Range arguments{};  // in Code::arguments
  std::vector<Instruction> member_code{};
  std::vector<Instruction> mixed_code{};  // the test's, and then the measure's
  std::uint32_t test_length = 0;
  std::vector<Property> properties{};  // which `read_other` refers to here
  Operand test{};
  Operand measure{};
  Type type = Type::integer;  // of the measure
  bool reads_only_members = true;
  std::optional<Circle> circle{};
  std::optional<Loop> loop{};
  std::string text{};  // as it was written
};

/// A `spawn` action. It names its row and its variables, so a request stays valid when charts are edited.
struct SpawnSite {
  AgentOrGroupName row{};
  std::vector<Property> variables{};  // those that its `with` sets
  Place origin{};
  Range value_code{};  // It works out the `with` for one newcomer.
  Range arguments{};   // in Code::arguments: the results of that code
};

}  // namespace stance::detail

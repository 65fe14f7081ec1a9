// The tables and their columns, and how much a row looks like the header of one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "import/tables/grid.hpp"

namespace stance::detail {

enum class Column : std::uint8_t {
  state,
  on,
  guard,
  action,
  target,
  kind,
  condition,
  variable,
  type,
  start,
  constant,
  value,
  event,
  agent,
  chart,
  count,
  at,
  id,  // numbers the rows, and is the key of a conditions table that has no other
  note,
  slot,  // any heading that starts with "event"
};

/// In the order of Column.
inline constexpr std::array<std::string_view, 20> column_names{
    "state",    "on",    "if",    "do",    "to",    "kind",  "condition", "variable", "type", "start",
    "constant", "value", "event", "agent", "chart", "count", "at",        "nid",      "note", "event"};

constexpr std::string_view name_of(Column column) { return column_names[static_cast<std::size_t>(column)]; }

class Columns {
 public:
  constexpr Columns() = default;
  constexpr Columns(std::initializer_list<Column> columns) {
    for (const Column column : columns) bits_ |= 1U << static_cast<unsigned>(column);
  }

  constexpr Columns operator|(Columns other) const { return Columns{bits_ | other.bits_}; }
  constexpr Columns operator&(Columns other) const { return Columns{bits_ & other.bits_}; }
  constexpr Columns without(Columns other) const { return Columns{bits_ & ~other.bits_}; }
  constexpr bool any() const { return bits_ != 0; }
  constexpr bool has(Column column) const { return (*this & Columns{column}).any(); }
  /// Of a set that is not empty.
  Column first() const;

 private:
  constexpr explicit Columns(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = 0;
};

enum class Table : std::uint8_t { agents, rules, inputs, conditions, variables, constants, events };

/// A header has its table's key and at least one of its partners.
struct TableLayout {
  Table table;
  std::string_view name;
  Column key;
  Columns partners;
  Columns optional;

  constexpr Columns columns() const { return partners | optional | Columns{key, Column::id, Column::note}; }
};

/// Whether everyday words such as `guard` and `next` count as names of columns. Data is often called that too.
enum class Names : std::uint8_t { telling, all };

/// The columns that a cell's text names, in any case, width and spacing.
Columns columns_named(std::string_view text, Names names = Names::all);
/// The columns that it misses by one slip of the hand, a plural or decoration such as `**state**`.
Columns columns_nearly_named(std::string_view text, Names names);

struct HeaderMatch {
  enum Degree : std::uint8_t {
    none,
    faint,     // column names that make up no table
    keyless,   // a table's columns without its key
    misspelt,  // a header once its slips are mended
    header,
  };

  Degree degree = none;
  const TableLayout* layout = nullptr;  // from `keyless` up
  std::size_t named = 0;                // cells that name a column: of the layout, if there is one
  bool only_labels = true;              // no cell looks like a number, a list or an expression
};

HeaderMatch header_likeness(std::span<const GridCell> cells, Names names = Names::all);

/// Such as `#` or `No.`, over a column that only numbers the rows.
bool heads_row_numbers(std::string_view heading);

}  // namespace stance::detail

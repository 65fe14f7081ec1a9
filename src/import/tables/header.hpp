// Defines the kinds of table and their columns, and recognizes their headers.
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
  expect,
  draws,  // only in a table that has `expect`
  id,     // numbers the rows, and is the key of a conditions table that has no other
  note,
  slot,  // any heading that starts with "event"
};

/// The standard name of each column, in the order of `Column`.
inline constexpr std::array<std::string_view, 22> column_names{
    "state", "on",    "if",    "do",    "to",    "kind", "condition", "variable", "type", "start", "constant",
    "value", "event", "agent", "chart", "count", "at",   "expect",    "draws",    "nid",  "note",  "event"};

constexpr std::string_view name_of(Column column) { return column_names[static_cast<std::size_t>(column)]; }

class ColumnSet {
 public:
  constexpr ColumnSet() = default;
  constexpr ColumnSet(std::initializer_list<Column> columns) {
    for (const Column column : columns) bits_ |= 1U << static_cast<unsigned>(column);
  }

  constexpr ColumnSet operator|(ColumnSet other) const { return ColumnSet{bits_ | other.bits_}; }
  constexpr ColumnSet operator&(ColumnSet other) const { return ColumnSet{bits_ & other.bits_}; }
  constexpr ColumnSet without(ColumnSet other) const { return ColumnSet{bits_ & ~other.bits_}; }
  constexpr bool any() const { return bits_ != 0; }
  constexpr bool has(Column column) const { return (*this & ColumnSet{column}).any(); }
  /// Returns the first column. The set must not be empty.
  Column first() const;

 private:
  constexpr explicit ColumnSet(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = 0;
};

enum class Table : std::uint8_t { agents, rules, inputs, conditions, variables, constants, events };

/// The columns of one kind of table. A header must have the `key` and at least one column of `needs_one_of`.
struct TableLayout {
  Table table;
  std::string_view name;
  Column key;
  ColumnSet needs_one_of;
  ColumnSet optional;

  constexpr ColumnSet columns() const { return needs_one_of | optional | ColumnSet{key, Column::id, Column::note}; }
};

/// Which aliases count as names of columns. Words such as `guard` and `next` are ambiguous: data often has them too.
/// `fallback` adds the names that other tools give to the columns of a rules table. These count only where a header
/// lacks the column, because a sheet may also use them for notes.
enum class Aliases : std::uint8_t { unambiguous, all, fallback };

/// Returns the columns that the text names. Letter case, character width and spaces are ignored.
ColumnSet columns_named(std::string_view text, Aliases aliases = Aliases::all);
/// Whether the text is a fallback name such as `Result`, which counts only if the cells under it fit the column.
bool is_vague_heading(std::string_view text);
/// Whether the text may head the `group` column of an agents table. It could also be the name of a variable.
bool is_group_heading(std::string_view text);
/// Returns the columns that the text names except for one typo, a plural, or decoration such as `**state**`.
ColumnSet columns_nearly_named(std::string_view text, Aliases aliases);

struct HeaderMatch {
  enum Degree : std::uint8_t {
    none,
    weak,         // the row has names of columns, but they form no table
    missing_key,  // the row has a table's columns, but not its key
    misspelt,     // the row would be a header without its typos
    header,
  };

  Degree degree = none;
  const TableLayout* layout = nullptr;  // set for `missing_key` and higher degrees
  std::size_t named = 0;                // how many cells name a column (of the layout, if there is one)
  bool only_labels = true;              // no cell looks like a number, a list or an expression
};

HeaderMatch match_header(std::span<const GridCell> cells, Aliases aliases = Aliases::all);

/// Whether a cell names the state column in words that data would hardly have, such as `Present State`.
bool names_state_plainly(std::span<const GridCell> cells);

/// Whether the heading is one such as `#` or `No.`, whose column only numbers the rows.
bool is_row_number_heading(std::string_view heading);

}  // namespace stance::detail

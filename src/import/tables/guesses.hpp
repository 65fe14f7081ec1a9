// Guesses from the cells under a heading what the author meant, where the heading does not say.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>

#include "import/tables/grid.hpp"
#include "import/tables/header.hpp"

namespace stance::detail {

/// Finds the columns whose cells are plainly targets, tests or actions. `rows` are the rows below the header of a rules
/// table, and only the first few are looked at. The keys of the result are the numbers of columns in the sheet.
std::map<std::uint32_t, Column> guess_columns(std::span<const GridRow> rows, std::uint32_t state_column);

/// Whether a matrix starts at the first row: states along one edge, and events or states along the other.
bool starts_matrix(std::span<const GridRow> rows);

inline constexpr std::string_view matrix_advice =
    "this looks like a matrix of states and events, which Stance does not read; write the header 'state, on, to', "
    "and under it one row for each filled cell: its state, its event and the next state";

}  // namespace stance::detail

// Guesses from the cells under a heading what the author meant, where the heading does not say.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "import/tables/grid.hpp"
#include "import/tables/header.hpp"

namespace stance::detail {

/// Finds the columns whose cells are plainly targets, tests, actions or kinds. `header` is the header of a rules table
/// in the grid, and only the rows near it are looked at. The keys of the result are the numbers of columns in the
/// sheet.
std::map<std::uint32_t, Column> guess_columns(const Grid& grid, const GridRow& header, std::uint32_t state_column);

/// The names of the states that the first rows under the header have in these two columns, in lower case. A column
/// that the table lacks is 0.
std::set<std::string> sample_states(const Grid& grid, const GridRow& header, std::uint32_t state_column,
                                    std::uint32_t target_column);

/// Whether a matrix starts at the first row: states along one edge, and events or states along the other.
bool starts_matrix(std::span<const GridRow> rows);

inline constexpr std::string_view matrix_advice =
    "this looks like a matrix of states and events, which Stance does not read; write the header 'state, on, to', "
    "and under it one row for each filled cell: its state, its event and the next state";

}  // namespace stance::detail

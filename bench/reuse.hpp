#pragma once

namespace bench {

/// Prints what `use`, formulas, time scales and freezing cost a crowd. Returns false if a chart that is written in two
/// ways ends in two different states.
bool print_reuse();

}  // namespace bench

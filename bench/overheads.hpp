// Measures what `back`, an observer of changes and a tracer add to the tick of a crowd, and how soon a crowd is
// stopped.
#pragma once

namespace bench {

void print_overheads();

}  // namespace bench

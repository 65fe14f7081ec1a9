// Measures the cost of snapshots, compared with a memcpy of the same number of bytes.
#pragma once

namespace bench {

void print_snapshots();

}  // namespace bench

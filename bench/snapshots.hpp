// What snapshots cost, against a memcpy of as many bytes.
#pragma once

namespace bench {

void print_snapshots();

}  // namespace bench

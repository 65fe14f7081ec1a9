// How the time of the kit's collisions grows with the number of boxes.
#pragma once

namespace bench {

void print_collisions();

}  // namespace bench

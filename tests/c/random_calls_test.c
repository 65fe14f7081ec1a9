/* Seeded sequences of calls. STANCE_SEEDS gives their number. */
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

void test_random_calls(void) {
  CHECK(all_right_sheets_load());
  const char* wanted = getenv("STANCE_SEEDS"); /* NOLINT(concurrency-mt-unsafe) */
  const uint64_t seeds = wanted != NULL ? strtoull(wanted, NULL, 10) : 150;
  for (uint64_t seed = 0; seed < seeds; ++seed) {
    uint8_t bytes[3000];
    uint64_t state = seed;
    for (size_t index = 0; index < sizeof bytes; ++index) {
      state = state * 6364136223846793005U + 1442695040888963407U;
      bytes[index] = (uint8_t)(state >> 56U);
    }
    const char* broken = make_calls(bytes, sizeof bytes);
    if (broken != NULL) (void)fprintf(stderr, "seed %d: %s\n", (int)seed, broken);
    CHECK(broken == NULL);
  }
}

/* Runs the tests of the C API, or the one group that is named. */
#include <stdio.h>

#include "check.h"

static int failures = 0;

void check_at(bool holds, const char* text, const char* file, int line) {
  if (holds) return;
  ++failures;
  (void)fprintf(stderr, "%s:%d: failed: %s\n%s", file, line, text, stance_error_text());
}

bool is_same(const char* text, const char* expected) { return text != NULL && strcmp(text, expected) == 0; }

stance_sheets read_guard(const char* chart, const char* world) {
  const stance_file files[] = {{"guard.csv", chart, strlen(chart)}, {"world.csv", world, strlen(world)}};
  stance_sheets sheets = NULL;
  OK(stance_sheets_read(files, world[0] == '\0' ? 1 : 2, &sheets));
  return sheets;
}

stance_world new_world(void) {
  stance_world world = NULL;
  OK(stance_world_create(NULL, &world));
  return world;
}

stance_result load_guard(stance_world world, const char* chart, const char* tables) {
  static stance_sheets last = NULL; /* Destroying the new ones would replace the diagnostics of the load. */
  if (last != NULL) OK(stance_sheets_destroy(last));
  last = read_guard(chart, tables);
  return stance_world_load(world, last);
}

stance_value number_value(stance_type type, double number, const char* name) {
  return (stance_value){.type = type, .number = number, .name = name};
}

double number_in(stance_world world, stance_agent agent, const char* variable) {
  stance_value value;
  OK(stance_agent_get(world, agent, variable, &value));
  return value.number;
}

const char* state_of(stance_world world, stance_agent agent) {
  const char* path = NULL;
  OK(stance_agent_state(world, agent, &path));
  return path;
}

uint64_t hash_of(stance_world world) {
  uint64_t hash = 0;
  OK(stance_world_hash(world, &hash));
  return hash;
}

int main(int argc, char** argv) {
  const struct {
    const char* name;
    void (*run)(void);
  } groups[] = {{"worlds", test_worlds},       {"agents", test_agents}, {"mail", test_mail},
                {"callbacks", test_callbacks}, {"misuse", test_misuse}, {"random_calls", test_random_calls}};
  int ran = 0;
  for (size_t index = 0; index < sizeof groups / sizeof groups[0]; ++index) {
    if (argc > 1 && strcmp(argv[1], groups[index].name) != 0) continue;
    groups[index].run();
    ++ran;
  }
  return ran > 0 && failures == 0 ? 0 : 1;
}

/* Mistakes of the host. Each is an error, and none ends the program. */
#include <math.h>

#include "check.h"

static const char* const chart = "variable,type,start\nhp,int,1\nfoe,agent,\n\nstate,on,to\nA,Go,A\n";

static void handles_are_checked(void) {
  stance_world world = new_world();
  stance_sheets sheets = read_guard(chart, "");
  uint64_t hash = 1;
  FAILS(stance_world_step(NULL), STANCE_ERROR_HANDLE, "stance_world_step: 'world' is null");
  FAILS(stance_world_step((stance_world)sheets), STANCE_ERROR_HANDLE, "not such a handle");
  FAILS(stance_world_step((stance_world)&hash), STANCE_ERROR_HANDLE, "not such a handle");
  OK(stance_sheets_destroy(sheets));
  FAILS(stance_world_load(world, sheets), STANCE_ERROR_HANDLE, "'sheets' has been destroyed");
  OK(stance_world_destroy(world));
  stance_world next = new_world();
  FAILS(stance_world_destroy(world), STANCE_ERROR_HANDLE, "destroyed");
  FAILS(stance_world_hash(world, &hash), STANCE_ERROR_HANDLE, "destroyed");
  CHECK(hash == 0);
  OK(stance_world_destroy(next));
}

static void options_may_grow(void) {
  struct {
    stance_world_options known;
    uint64_t newer;
  } later = {.known = {.size = sizeof later}};
  stance_world world = NULL;
  OK(stance_world_create(&later.known, &world));
  OK(stance_world_destroy(world));
  later.newer = 1;
  FAILS(stance_world_create(&later.known, &world), STANCE_ERROR_ARGUMENT, "later release");
  later.known.size = 0;
  FAILS(stance_world_create(&later.known, &world), STANCE_ERROR_ARGUMENT, "sizeof");
  later.known = (stance_world_options){.size = sizeof later.known, .rate = NAN};
  FAILS(stance_world_create(&later.known, &world), STANCE_ERROR_ARGUMENT, "'rate' must be finite");
  CHECK(world == NULL);
}

static void arguments_are_checked(void) {
  const stance_value wrong[] = {number_value(STANCE_INT, 1.5, NULL),   number_value(STANCE_INT, 3e9, NULL),
                                number_value(STANCE_INT, NAN, NULL),   number_value(STANCE_BOOL, 2, NULL),
                                number_value(STANCE_TEXT, 0, NULL),    number_value(77, 0, NULL),
                                number_value(STANCE_AGENT, 9, NULL),   number_value(STANCE_AGENT, -1, NULL),
                                number_value(STANCE_NO_VALUE, 0, NULL)};
  stance_world world = new_world();
  stance_agent agent = 0;
  FAILS(stance_world_step(world), STANCE_ERROR_NOT_ALLOWED, "not loaded");
  OK(load_guard(world, chart, ""));
  const uint64_t before = hash_of(world);
  FAILS(load_guard(world, chart, ""), STANCE_ERROR_NOT_ALLOWED, "loaded already");
  FAILS(stance_agent_find(world, NULL, &agent), STANCE_ERROR_ARGUMENT, "'name' is null");
  FAILS(stance_agent_find(world, "caf\xE9", &agent), STANCE_ERROR_ARGUMENT, "'name' is not UTF-8");
  FAILS(stance_agent_find(world, "guard", NULL), STANCE_ERROR_ARGUMENT, "'agent' is null");
  FAILS(stance_agent_send(world, 1, "a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q", NULL), STANCE_ERROR_ARGUMENT, "up to 16");
  FAILS(stance_world_keep_records(world, STANCE_FORMULA), STANCE_ERROR_ARGUMENT, "can be kept");
  for (size_t index = 0; index < sizeof wrong / sizeof wrong[0]; ++index) {
    FAILS(stance_agent_set(world, 1, wrong[index].type == STANCE_AGENT ? "foe" : "hp", &wrong[index]),
          STANCE_ERROR_ARGUMENT, "stance_agent_set: ");
  }
  /* The engine lists only ten reports in a tick, but each call must give its own reason. */
  for (int time = 0; time < 30; ++time) FAILS(stance_agent_go(world, 1, "Nowhere"), STANCE_ERROR_ARGUMENT, "Nowhere");
  CHECK(hash_of(world) == before);
  OK(stance_world_destroy(world));
}

void test_misuse(void) {
  handles_are_checked();
  options_may_grow();
  arguments_are_checked();
}

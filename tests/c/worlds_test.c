/* Sheets, and worlds as wholes. */
#include <stdlib.h>

#include "check.h"

static const char* const dice = "variable,start\nsum,0\n\nstate,on,do\nRolling,tick,\"sum += random(1, 6)\"\n";

static void errors_name_their_cell(void) {
  stance_world world = new_world();
  FAILS(load_guard(world, "state,on,to\nPatrol,Noise,Serch\nSearch,Quiet,Patrol\n", ""), STANCE_ERROR_DATA, "Search");
  const stance_diagnostic* first = stance_diagnostic_at(0);
  CHECK(stance_diagnostic_count() == 1 && stance_diagnostic_at(1) == NULL);
  CHECK(first->is_error && first->offset == 0 && first->length == 5);
  SAME(first->file, "guard.csv");
  SAME(first->cell, "C2");
  SAME(first->text, "Serch");
  OK(load_guard(world, dice, ""));
  SAME(stance_error_text(), "");
  OK(stance_world_destroy(world));
}

static void check_gives_warnings(void) {
  stance_sheets sheets = read_guard("state,on,to\nA,Go,A\nLost,Go,A\n", "");
  OK(stance_sheets_check(sheets));
  SAYS("Lost");
  CHECK(!stance_diagnostic_at(0)->is_error);
  OK(stance_sheets_destroy(sheets));
}

static void files_that_are_no_sheets_are_passed_over_or_named(void) {
  stance_file files[] = {{"guard.csv", dice, strlen(dice)},
                         {"logo.png", "\x89PNG", 4},
                         {"README.md", "# Hi", 4},
                         {"notes.txt", "Buy milk.", 9},
                         {"~$guard.csv", "?", 1},
                         {"boss.md", "", 0},
                         {"boss.xlsx", "PK", 2}};
  stance_sheets sheets = NULL;
  OK(stance_sheets_read(files, 5, &sheets));
  CHECK(stance_diagnostic_count() == 0);
  OK(stance_sheets_destroy(sheets));
  OK(stance_sheets_read(files, 6, &sheets));
  SAYS("boss.md: warning");
  OK(stance_sheets_destroy(sheets));
  FAILS(stance_sheets_read(files, 7, &sheets), STANCE_ERROR_DATA, "boss.xlsx: error");
  CHECK(sheets == NULL);
}

static void a_sheet_without_an_extension_is_refused(void) {
  const stance_file files[] = {{"dog.csv", dice, strlen(dice)}, {"LICENSE", "Free.", 5}, {"guard", dice, strlen(dice)}};
  stance_sheets sheets = NULL;
  OK(stance_sheets_read(files, 2, &sheets));
  OK(stance_sheets_destroy(sheets));
  FAILS(stance_sheets_read(files, 3, &sheets), STANCE_ERROR_DATA, "guard: error: a sheet's name must end in .csv");
}

static void skipping_every_chart_is_an_error(void) {
  const char* const agents = "agent,chart\nbob,guard\n";
  const stance_file files[] = {{"guard.md", "", 0}, {"dog.md", "", 0}, {"world.csv", agents, strlen(agents)}};
  stance_sheets sheets = NULL;
  for (uint32_t count = 2; count <= 3; ++count) {
    FAILS(stance_sheets_read(files, count, &sheets), STANCE_ERROR_DATA, "guard.md: error");
    SAYS("stance convert");
  }
}

static void sheets_load_from_disk(void) {
  stance_sheets sheets = NULL;
  OK(stance_sheets_load(STANCE_SOURCE_DIR "/bench/workloads/walkers", &sheets));
  OK(stance_sheets_check(sheets));
  OK(stance_sheets_destroy(sheets));
  FAILS(stance_sheets_load("nowhere", &sheets), STANCE_ERROR_DATA, "nowhere: error: no such file");
}

static void options_reach_the_world(void) {
  const stance_world_options options = {.size = sizeof options, .rate = 12.5, .seed = UINT64_MAX, .max_agents = 1};
  stance_world world = NULL;
  const stance_world_info* info = NULL;
  stance_agent second = 0;
  OK(stance_world_create(&options, &world));
  OK(load_guard(world, dice, ""));
  OK(stance_world_step(world));
  OK(stance_world_get_info(world, &info));
  CHECK(info->tick == 1 && info->rate == 12.5 && info->seed == UINT64_MAX && !info->halted);
  FAILS(stance_agent_spawn(world, "guard", NULL, &second), STANCE_ERROR_ARGUMENT, "max_agents");
  OK(stance_world_destroy(world));
}

static void snapshots_and_saves_repeat_a_run(void) {
  stance_world world = new_world();
  stance_world other = new_world();
  stance_sheets sheets = read_guard(dice, "");
  stance_snapshot snapshot = NULL;
  const void* bytes = NULL;
  size_t size = 0;
  OK(stance_world_load(world, sheets));
  OK(stance_snapshot_create(world, &snapshot));
  OK(stance_world_step(world));
  OK(stance_snapshot_take(world, snapshot));
  OK(stance_world_save(world, &bytes, &size));
  const uint64_t saved = hash_of(world);
  OK(stance_world_step(world));
  const uint64_t later = hash_of(world);
  CHECK(later != saved);

  OK(stance_snapshot_restore(world, snapshot));
  CHECK(hash_of(world) == saved);
  FAILS(stance_snapshot_restore(other, snapshot), STANCE_ERROR_ARGUMENT, "another world");
  FAILS(stance_world_restore(other, bytes, size, NULL, NULL), STANCE_ERROR_NOT_ALLOWED, "not loaded");
  CHECK(stance_world_restore(other, bytes, size - 1, sheets, NULL) == STANCE_ERROR_DATA);
  OK(stance_world_restore(other, bytes, size, sheets, NULL));
  OK(stance_world_step(other));
  CHECK(hash_of(other) == later);
  OK(stance_world_destroy(world));
  OK(stance_world_destroy(other));
  OK(stance_snapshot_destroy(snapshot));
  OK(stance_sheets_destroy(sheets));
}

static void a_reload_keeps_the_agents(void) {
  stance_world world = new_world();
  stance_sheets edited = read_guard("variable,start\nsum,0\n\nstate,on,do,to\nRolling,tick,,Done\nDone\n", "");
  stance_sheets wrong = read_guard("state,on,to\nA,tick,B\n", "");
  const char* changes = NULL;
  OK(load_guard(world, dice, ""));
  OK(stance_world_step(world));
  const double sum = number_in(world, 1, "sum");
  FAILS(stance_world_reload(world, wrong, NULL, &changes), STANCE_ERROR_DATA, "C2");
  OK(stance_world_reload(world, edited, NULL, &changes));
  CHECK(strstr(changes, "added the state 'Done'") != NULL);
  OK(stance_world_step(world));
  SAME(state_of(world, 1), "Done");
  CHECK(sum > 0 && number_in(world, 1, "sum") == sum);
  OK(stance_sheets_destroy(edited));
  OK(stance_sheets_destroy(wrong));
  OK(stance_world_destroy(world));
}

static void a_stopped_agent_is_an_error_that_the_world_outlives(void) {
  stance_world world = new_world();
  stance_status status = STANCE_ABSENT;
  OK(load_guard(world, "state,on,to\nWait,tick,A\nA,,B\nB,,A\n", ""));
  FAILS(stance_world_step(world), STANCE_ERROR_RUN, "guard");
  OK(stance_agent_status(world, 1, &status));
  CHECK(status == STANCE_STOPPED);
  OK(stance_world_step(world));
  OK(stance_world_destroy(world));
}

static void a_trace_outlives_its_stop(void) {
  const char* const follow[] = {"guard"};
  const stance_trace_options options = {.size = sizeof options, .follow_count = 1, .follow = follow, .title = "Dice"};
  stance_world world = new_world();
  const char* json = NULL;
  FAILS(stance_trace_json(world, &json), STANCE_ERROR_NOT_ALLOWED, "no trace");
  OK(stance_trace_start(world, &options));
  OK(load_guard(world, dice, ""));
  OK(stance_world_step(world));
  OK(stance_trace_stop(world));
  OK(stance_trace_json(world, &json));
  CHECK(strstr(json, "\"Dice\"") != NULL && strstr(json, "Rolling") != NULL);
  OK(stance_world_destroy(world));
}

void test_worlds(void) {
  CHECK(strtol(stance_version(), NULL, 10) >= 0 && strchr(stance_version(), '.') != NULL);
  errors_name_their_cell();
  check_gives_warnings();
  files_that_are_no_sheets_are_passed_over_or_named();
  a_sheet_without_an_extension_is_refused();
  skipping_every_chart_is_an_error();
  sheets_load_from_disk();
  options_reach_the_world();
  snapshots_and_saves_repeat_a_run();
  a_reload_keeps_the_agents();
  a_stopped_agent_is_an_error_that_the_world_outlives();
  a_trace_outlives_its_stop();
}

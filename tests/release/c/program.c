/* Uses every public name of the C API. Add to it, and change nothing. */
#include <stance/stance.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef WITH_DEBUG
#include <stance/debug.h>
#endif

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == STANCE_OK)

static void expect(bool holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: expected %s\n%s", __FILE__, line, text, stance_error_text());
  exit(1);
}

static bool same(const char* text, const char* expected) { return strcmp(text, expected) == 0; }

/* A compiled game holds these numbers, so they are promised as well as their names. */
static void use_constants(void) {
  const stance_result results[] = {
      STANCE_OK,         STANCE_ERROR_HANDLE, STANCE_ERROR_ARGUMENT, STANCE_ERROR_NOT_ALLOWED,
      STANCE_ERROR_DATA, STANCE_ERROR_RUN,    STANCE_ERROR_CALLBACK, STANCE_ERROR_MEMORY};
  const stance_type types[] = {STANCE_NO_VALUE, STANCE_INT, STANCE_FLOAT, STANCE_BOOL, STANCE_AGENT, STANCE_TEXT};
  const stance_status statuses[] = {STANCE_ABSENT, STANCE_RUNNING, STANCE_FINISHED, STANCE_STOPPED};
  const stance_record_kind kinds[] = {STANCE_ENTER,   STANCE_EXIT,  STANCE_CHANGE, STANCE_SAY,    STANCE_CALL,
                                      STANCE_RECEIVE, STANCE_SPAWN, STANCE_REMOVE, STANCE_UPDATE, STANCE_FORMULA};
  for (int i = 0; i < 8; ++i) EXPECT(results[i] == i);
  for (int i = 0; i < 6; ++i) EXPECT(types[i] == i);
  for (int i = 0; i < 4; ++i) EXPECT(statuses[i] == i);
  for (int i = 0; i < 10; ++i) EXPECT(kinds[i] == 1U << i);
  EXPECT(strchr(stance_version(), '.') != NULL);
}

static void use_diagnostics(void) {
  const char text[] = "state,on,do\nA,tick,golf += 1\n";
  const stance_file file = {.name = "bad.csv", .bytes = text, .size = sizeof text - 1};
  stance_sheets sheets;
  OK(stance_sheets_read(&file, 1, &sheets));
  EXPECT(stance_sheets_check(sheets) == STANCE_ERROR_DATA && stance_diagnostic_count() == 1);
  const stance_diagnostic* error = stance_diagnostic_at(0);
  EXPECT(error->is_error && same(error->file, "bad.csv") && same(error->cell, "C2") && error->message[0] != 0);
  EXPECT(same(error->text, "golf += 1") && error->offset == 0 && error->length == 4);
  OK(stance_sheets_destroy(sheets));
  EXPECT(stance_sheets_destroy(sheets) == STANCE_ERROR_HANDLE);
}

/* Adds the record's kind to the set in `context`. As a formula, it gives one more than its argument. */
static stance_result note(void* context, const stance_record* record, stance_value* result) {
  *(stance_record_kind*)context |= record->kind;
  if (record->kind == STANCE_FORMULA)
    *result = (stance_value){.type = STANCE_INT, .number = record->values[0].number + 1};
  return STANCE_OK;
}

static double number_of(stance_world world, stance_agent agent, const char* variable) {
  stance_value value;
  OK(stance_agent_get(world, agent, variable, &value));
  return value.number;
}

static void use_mail(stance_world world, stance_agent ann) {
  const stance_value amount = {.type = STANCE_INT, .number = 3, .text = NULL, .name = "amount"};
  stance_send_options hit = {.size = sizeof hit, .value_count = 1, .values = &amount, .from = ann};
  OK(stance_world_keep_records(world, STANCE_RECEIVE | STANCE_SAY));
  OK(stance_agent_send(world, ann, "Hit", &hit));
  OK(stance_world_deliver(world));
  hit.after = 5;
  OK(stance_agent_send(world, ann, "Hit", &hit));
  OK(stance_world_cancel(world, "Hit", ann));
  OK(stance_group_send(world, "all", "Noise", NULL));
  OK(stance_world_step(world));
  EXPECT(number_of(world, ann, "hp") == 7 && number_of(world, ann, "reach") == 5);

  const stance_record* record;
  OK(stance_world_next_record(world, &record));
  EXPECT(record->kind == STANCE_RECEIVE && record->tick == 0 && record->agent == ann && record->other == ann);
  EXPECT(same(record->name, "Hit") && record->value_count == 1 && record->values[0].number == 3);
  while (record->kind != STANCE_SAY) OK(stance_world_next_record(world, &record));
  EXPECT(same(record->text, "Halt!"));

  const stance_world_info* info;
  OK(stance_world_get_info(world, &info));
  EXPECT(info->tick == 1 && info->rate == 10 && info->seed == 7 && !info->halted);
  EXPECT(info->pending_letters == 0 && info->delivered_letters == 2 && info->undeliverable_letters == 0);
}

static void use_variables(stance_world world, stance_agent ann) {
  stance_value value = {.type = STANCE_INT, .number = 4};
  const stance_value* values;
  uint32_t count;
  OK(stance_agent_set(world, ann, "hp", &value));
  OK(stance_agent_variables(world, ann, &values, &count));
  EXPECT(count == 4 && same(values[0].name, "hp") && values[0].number == 4);
  OK(stance_shared_set(world, "alarms", &value));
  OK(stance_shared_get(world, "alarms", &value));
  OK(stance_shared_variables(world, &values, &count));
  EXPECT(value.number == 4 && count == 1 && same(values[0].name, "alarms"));
}

static void use_columns(stance_world world, stance_agent ann) {
  stance_column column;
  uint32_t alert;
  const char* path;
  OK(stance_column_ids(world, "guard", &column));
  EXPECT(column.count == 1 && *(const stance_agent*)column.data == ann);
  OK(stance_column_write(world, "guard", "speed", &column));
  *(float*)column.data = 2;
  OK(stance_column_read(world, "guard", "speed", &column));
  EXPECT(column.type == STANCE_FLOAT && number_of(world, ann, "speed") == 2);
  OK(stance_state_number(world, "guard", "Alert", &alert));
  OK(stance_state_path(world, "guard", alert, &path));
  OK(stance_column_states(world, "guard", 0, &column));
  EXPECT(*(const uint32_t*)column.data == alert && same(path, "Alert"));
}

static void use_agents(stance_world world) {
  const stance_value hp = {.type = STANCE_INT, .number = 3, .name = "hp"};
  const stance_spawn_options options = {
      .size = sizeof options, .variable_count = 1, .variables = &hp, .state = "Alert", .name = "bob"};
  stance_agent bob;
  const char *name, *state;
  const char* const* states;
  uint32_t count;
  bool is_in, is_frozen;
  OK(stance_agent_spawn(world, "guard", &options, &bob));
  OK(stance_agent_name(world, bob, &name));
  OK(stance_agent_state(world, bob, &state));
  EXPECT(same(name, "bob") && same(state, "Alert") && number_of(world, bob, "hp") == 3);
  OK(stance_agent_go(world, bob, "Patrol"));
  OK(stance_agent_in(world, bob, "Patrol", &is_in));
  OK(stance_agent_states(world, bob, &states, &count));
  EXPECT(is_in && count == 1 && same(states[0], "Patrol"));

  const stance_agent* members;
  OK(stance_group_join(world, "squad", bob));
  OK(stance_group_members(world, "squad", &members, &count));
  EXPECT(count == 1 && members[0] == bob);
  OK(stance_agent_set_timescale(world, bob, 2));
  OK(stance_group_set_timescale(world, "squad", 0.5));
  OK(stance_agent_freeze(world, bob, 1));
  OK(stance_group_freeze(world, "squad", 1));
  OK(stance_agent_frozen(world, bob, &is_frozen));
  EXPECT(is_frozen && number_of(world, bob, "timescale") == 0.5);
  OK(stance_group_leave(world, "squad", bob));

  stance_status status;
  OK(stance_agent_remove(world, bob, true));
  OK(stance_agent_status(world, bob, &status));
  EXPECT(status == STANCE_ABSENT);
}

static uint64_t hash_of(stance_world world) {
  uint64_t hash;
  OK(stance_world_hash(world, &hash));
  return hash;
}

static void use_saves(stance_world world, stance_sheets sheets) {
  const uint64_t before = hash_of(world);
  stance_snapshot snapshot;
  OK(stance_snapshot_create(world, &snapshot));
  OK(stance_snapshot_take(world, snapshot));
  OK(stance_world_step(world));
  EXPECT(hash_of(world) != before);
  OK(stance_snapshot_restore(world, snapshot));
  OK(stance_snapshot_destroy(snapshot));
  EXPECT(hash_of(world) == before);

  const void* bytes;
  size_t size;
  const char* changes;
  OK(stance_world_save(world, &bytes, &size));
  OK(stance_world_step(world));
  OK(stance_world_restore(world, bytes, size, sheets, &changes));
  EXPECT(hash_of(world) == before);
  const stance_reload_options options = {.size = sizeof options, .run_exits = true, .spawn_new_rows = true};
  OK(stance_world_reload(world, sheets, &options, &changes));
  EXPECT(same(changes, ""));
}

#ifdef WITH_DEBUG
static void use_debugging(stance_world world) {
  const stance_debug_options options = {.size = sizeof options,
                                        .port = 0,
                                        .sheets = RELEASE_FOLDER "/sheets",
                                        .title = "Guards",
                                        .host = "127.0.0.1",
                                        .page = RELEASE_FOLDER "/page"};
  const char* address;
  bool may_step;
  OK(stance_debug_start(world, &options, &address));
  OK(stance_debug_poll(world, &may_step));
  EXPECT(strstr(address, "http://127.0.0.1:") == address && may_step);
  OK(stance_debug_stop(world));
}
#endif

int main(void) {
  use_constants();
  use_diagnostics();

  const stance_world_options options = {
      .size = sizeof options, .max_agents = 100, .max_letters = 100, .max_records = 100, .rate = 10, .seed = 7};
  const char* const followed = "ann";
  const stance_trace_options trace = {.size = sizeof trace, .follow_count = 1, .follow = &followed, .title = "Guards"};
  const stance_callback callback = note;
  stance_record_kind noted = 0;
  stance_sheets sheets;
  stance_world world;
  stance_agent ann;
  OK(stance_sheets_load(RELEASE_FOLDER "/sheets", &sheets));
  OK(stance_world_create(&options, &world));
  OK(stance_bind_call(world, "play", callback, &noted));
  OK(stance_bind_formula(world, "range", callback, &noted));
  OK(stance_bind_hook(world, "guard", "Alert", STANCE_ENTER, callback, &noted));
  OK(stance_trace_start(world, &trace));
  OK(stance_world_load(world, sheets));
  OK(stance_agent_find(world, "ann", &ann));
  use_mail(world, ann);
  EXPECT(noted == (STANCE_CALL | STANCE_FORMULA | STANCE_ENTER));

  const char* json;
  OK(stance_trace_stop(world));
  OK(stance_trace_json(world, &json));
  EXPECT(strstr(json, "Guards") != NULL);

  use_variables(world, ann);
  use_columns(world, ann);
  use_agents(world);
  use_saves(world, sheets);
#ifdef WITH_DEBUG
  use_debugging(world);
#endif
  OK(stance_sheets_destroy(sheets));
  OK(stance_world_destroy(world));
  return 0;
}

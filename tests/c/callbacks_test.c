/* Calls, formulas and hooks. */
#include <stdio.h>

#include "check.h"

typedef struct game {
  stance_world world;
  char log[256];
  stance_value answer;
  stance_result outcome;
} game;

/* Logs the record, and gives the game's answer. */
static stance_result note(void* context, const stance_record* record, stance_value* result) {
  game* self = context;
  const size_t used = strlen(self->log);
  (void)snprintf(self->log + used, sizeof self->log - used, "%s(%g) ", record->name,
                 record->value_count > 0 ? record->values[0].number : -1.0);
  *result = self->answer;
  return self->outcome;
}

static void one_call_takes_any_arguments(game* self) {
  OK(stance_bind_call(self->world, "Beep", note, self));
  OK(stance_bind_call(self->world, "bopp", note, self));
  OK(load_guard(self->world, "state,on,do\nA,enter,\"beep(); beep(2.5, true); boop()\"\n", ""));
  SAYS("'bopp' is bound, but the sheets have no such call; did you mean 'boop'?");
  SAME(self->log, "Beep(-1) Beep(2.5) ");
  FAILS(stance_bind_call(self->world, "late", note, self), STANCE_ERROR_NOT_ALLOWED, "before the world loads");
}

static const char* const asking =
    "variable,type,start\nseen,float,1\nrange(from: int),formula,from * 1.5\n\nstate,on,do\nA,tick,seen = range(4)\n";

static void a_formula_has_the_types_of_the_sheet(game* self) {
  OK(stance_bind_formula(self->world, "range", note, self));
  OK(load_guard(self->world, asking, ""));
  self->answer = number_value(STANCE_INT, 9, NULL);
  OK(stance_world_step(self->world));
  SAME(self->log, "range(4) ");
  CHECK(number_in(self->world, 1, "seen") == 9);
  self->answer = number_value(STANCE_BOOL, 1, NULL);
  FAILS(stance_world_step(self->world), STANCE_ERROR_CALLBACK, "it is a bool, but the sheet's formula gives a float");
  CHECK(number_in(self->world, 1, "seen") == 0);
}

static stance_result count_up(void* context, const stance_record* record, stance_value* result) {
  game* self = context;
  self->answer.number += record->agent > 0 ? 1 : 0;
  *result = number_value(STANCE_INT, self->answer.number, NULL);
  return STANCE_OK;
}

static void a_shared_formula_runs_for_each_agent_of_a_crowd_in_order(game* self) {
  OK(stance_bind_formula(self->world, "ticket", count_up, self));
  OK(load_guard(self->world, "variable,start\nmine,0\n\nstate,on,do\nA,tick,mine = ticket\n",
                "variable,type,start\nticket,formula,0\n\nagent,chart,count\nmob,guard,500\n"));
  OK(stance_world_step(self->world));
  CHECK(number_in(self->world, 1, "mine") == 1 && number_in(self->world, 500, "mine") == 500);
}

static void a_formula_runs_inside_a_group_function(game* self) {
  OK(stance_bind_formula(self->world, "worth", count_up, self));
  OK(load_guard(self->world,
                "variable,type,start\ntotal,int,0\nworth(who: agent),formula,0\n\n"
                "state,on,if,do\nA,tick,self == boss,\"total = sum(mob, worth(it))\"\n",
                "agent,chart,count\nboss,guard,\nmob,guard,200\n"));
  OK(stance_world_step(self->world));
  CHECK(number_in(self->world, 1, "total") == 200 * 201 / 2.0);
}

static const char* const doors = "state,on,to\nHouse/Shut,Push,Open\nHouse/Open,Pull,Shut\n";

static void hooks_run_in_order_and_survive_a_reload(game* self) {
  const stance_record_kind kinds[] = {STANCE_ENTER, STANCE_UPDATE, STANCE_EXIT, STANCE_RECEIVE};
  for (int index = 0; index < 4; ++index) OK(stance_bind_hook(self->world, "guard", "shut", kinds[index], note, self));
  OK(load_guard(self->world, doors, ""));
  stance_sheets same = read_guard(doors, "");
  stance_sheets renamed = read_guard("state,on,to\nHouse/Closed,Push,Open\nHouse/Open,Pull,Closed\n", "");
  OK(stance_world_reload(self->world, same, NULL, NULL));
  OK(stance_world_step(self->world));
  self->answer = number_value(STANCE_BOOL, 1, NULL);
  OK(stance_agent_send(self->world, 1, "Knock", NULL));
  OK(stance_world_deliver(self->world));
  OK(stance_agent_go(self->world, 1, "Open"));
  SAME(self->log, "House/Shut(-1) House/Shut(0.0166667) Knock(-1) House/Shut(-1) ");
  OK(stance_world_reload(self->world, renamed, NULL, NULL));
  SAYS("warning: a hook of the chart 'guard' cannot be bound");
  OK(stance_sheets_destroy(same));
  OK(stance_sheets_destroy(renamed));
}

static void a_hook_that_handles_a_message_keeps_it_from_outer_rows(game* self) {
  OK(stance_bind_hook(self->world, "guard", "Inner", STANCE_RECEIVE, note, self));
  OK(load_guard(self->world, "state,on,to\nOuter/Inner\nOuter,Go,Away\nAway\n", ""));
  for (int handles = 1; handles >= 0; --handles) {
    self->answer = number_value(STANCE_BOOL, handles, NULL);
    OK(stance_agent_send(self->world, 1, "Go", NULL));
    OK(stance_world_step(self->world));
    SAME(state_of(self->world, 1), handles ? "Outer/Inner" : "Away");
  }
}

static void a_later_binding_replaces_an_earlier_one(game* self) {
  game earlier = {0};
  OK(stance_bind_call(self->world, "BEEP", note, &earlier));
  OK(stance_bind_call(self->world, "beep", note, self));
  OK(stance_bind_hook(self->world, "guard", "House/Shut", STANCE_ENTER, note, &earlier));
  OK(stance_bind_hook(self->world, "guard", "Shut", STANCE_ENTER, note, self));
  OK(load_guard(self->world, "state,on,do\nHouse/Shut,enter,beep()\n", ""));
  SAME(earlier.log, "");
  SAME(self->log, "House/Shut(-1) beep(-1) ");
}

/* Logs one letter, so that the order of two hooks shows. */
static stance_result note_letter(game* self, const char* letter) {
  const size_t used = strlen(self->log);
  (void)snprintf(self->log + used, sizeof self->log - used, "%s", letter);
  return STANCE_OK;
}

static stance_result note_used(void* context, const stance_record* record, stance_value* result) {
  (void)record, (void)result;
  return note_letter(context, "g");
}

static stance_result note_user(void* context, const stance_record* record, stance_value* result) {
  (void)record, (void)result;
  return note_letter(context, "b");
}

static void hooks_of_a_used_chart_run_for_its_users(game* self) {
  const char* const boss = "state,kind\n*,use guard\n";
  const char* const agents = "agent,chart,count\nbob,boss,\nmob,guard,0\n";
  const stance_file files[] = {
      {"guard.csv", doors, strlen(doors)}, {"boss.csv", boss, strlen(boss)}, {"world.csv", agents, strlen(agents)}};
  const stance_record_kind kinds[] = {STANCE_ENTER, STANCE_UPDATE, STANCE_EXIT, STANCE_RECEIVE};
  stance_sheets sheets = NULL;
  stance_column ids;
  for (int index = 0; index < 4; ++index) {
    OK(stance_bind_hook(self->world, "guard", "Shut", kinds[index], note_used, self));
    OK(stance_bind_hook(self->world, "boss", "Shut", kinds[index], note_user, self));
  }
  OK(stance_sheets_read(files, 3, &sheets));
  OK(stance_world_load(self->world, sheets));
  OK(stance_world_step(self->world));
  OK(stance_agent_send(self->world, 1, "Push", NULL));
  OK(stance_world_deliver(self->world));
  SAME(self->log, "gbbgbgbg"); /* enter, update, receive, exit */
  OK(stance_column_ids(self->world, "guard", &ids));
  CHECK(ids.count == 0);
  OK(stance_sheets_destroy(sheets));
}

static void a_hook_of_an_unknown_state_is_refused(game* self) {
  OK(stance_bind_hook(self->world, "guard", "Opne", STANCE_ENTER, note, self));
  FAILS(load_guard(self->world, doors, ""), STANCE_ERROR_DATA, "did you mean 'Open'");
  FAILS(stance_bind_hook(self->world, "guard", "Open", STANCE_SAY, note, self), STANCE_ERROR_ARGUMENT, "STANCE_ENTER");
}

static stance_result use_the_world(void* context, const stance_record* record, stance_value* result) {
  const game* self = context;
  stance_agent child = 0;
  stance_value value;
  (void)result;
  FAILS(stance_world_step(self->world), STANCE_ERROR_NOT_ALLOWED, "inside a callback");
  FAILS(stance_world_destroy(self->world), STANCE_ERROR_NOT_ALLOWED, "inside a callback");
  OK(stance_agent_spawn(self->world, "guard", NULL, &child));
  FAILS(stance_agent_get(self->world, child, "x", &value), STANCE_ERROR_NOT_ALLOWED, "at the end of this step");
  return stance_agent_go(self->world, record->agent, "Open");
}

static void a_hook_may_use_its_world(game* self) {
  OK(stance_bind_hook(self->world, "guard", "Shut", STANCE_UPDATE, use_the_world, self));
  OK(load_guard(self->world, doors, ""));
  OK(stance_world_step(self->world));
  SAME(state_of(self->world, 1), "House/Open");
  SAME(state_of(self->world, 2), "House/Shut");
}

static stance_result try_to_write(void* context, const stance_record* record, stance_value* result) {
  const game* self = context;
  *result = number_value(STANCE_FLOAT, number_in(self->world, record->agent, "seen") + 1, NULL);
  FAILS(stance_agent_set(self->world, record->agent, "seen", result), STANCE_ERROR_NOT_ALLOWED, "only read");
  return STANCE_OK;
}

static void a_formula_may_only_read(game* self) {
  OK(stance_bind_formula(self->world, "range", try_to_write, self));
  OK(load_guard(self->world, asking, ""));
  OK(stance_world_step(self->world));
  CHECK(number_in(self->world, 1, "seen") == 2);
}

static void a_failed_callback_does_not_change_the_run(game* self) {
  const char* const chart = "variable,start\nn,0\n\nstate,on,do\nA,tick,n += 1; beep()\n";
  const char* const tables = "agent,chart,count\nmob,guard,3\n";
  stance_world plain = new_world();
  self->outcome = STANCE_ERROR_CALLBACK;
  OK(stance_bind_call(self->world, "beep", note, self));
  OK(stance_bind_hook(self->world, "guard", "*", STANCE_UPDATE, note, self));
  OK(load_guard(self->world, chart, tables));
  OK(load_guard(plain, chart, tables));
  FAILS(stance_world_step(self->world), STANCE_ERROR_CALLBACK, "a hook of '*' has failed for 'mob#1'");
  OK(stance_world_step(plain));
  CHECK(hash_of(self->world) == hash_of(plain));
  OK(stance_world_destroy(plain));
}

void test_callbacks(void) {
  void (*const tests[])(game*) = {one_call_takes_any_arguments,
                                  a_formula_has_the_types_of_the_sheet,
                                  a_shared_formula_runs_for_each_agent_of_a_crowd_in_order,
                                  a_formula_runs_inside_a_group_function,
                                  hooks_run_in_order_and_survive_a_reload,
                                  a_hook_that_handles_a_message_keeps_it_from_outer_rows,
                                  a_later_binding_replaces_an_earlier_one,
                                  hooks_of_a_used_chart_run_for_its_users,
                                  a_hook_of_an_unknown_state_is_refused,
                                  a_hook_may_use_its_world,
                                  a_formula_may_only_read,
                                  a_failed_callback_does_not_change_the_run};
  for (size_t index = 0; index < sizeof tests / sizeof tests[0]; ++index) {
    game self = {.world = new_world()};
    tests[index](&self);
    OK(stance_world_destroy(self.world));
  }
}

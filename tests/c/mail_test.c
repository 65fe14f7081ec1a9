/* Mail, and the records that a host reads once a frame. */
#include "check.h"

static const char* const chart =
    "variable,type,start\nhp,int,10\npush,float,0\nfoe,agent,\n\n"
    "state,on,do,to\n"
    "Idle,Hit,\"hp -= value.damage; push = value.force; foe = sender; say \"\"ow\"\"; flash(hp, \"\"red\"\")\",Hurt\n"
    "Idle,Wind,push = value,\nIdle,Down+Attack,,Hurt\nHurt\n";
static const char* const tables =
    "event,type\nHit,\"damage: int, force: float\"\nWind,float\nDown,\nAttack,\n\n"
    "agent,chart,count\nbob,guard,\nmob,guard,2\n";

static stance_result send_values(stance_world world, const char* events, stance_value first, uint32_t count) {
  const stance_value values[] = {first, number_value(STANCE_INT, 2, "Force")};
  const stance_send_options options = {.size = sizeof options, .value_count = count, .values = values, .from = 2};
  return stance_agent_send(world, 1, events, &options);
}

static const stance_record* next_record(stance_world world, stance_record_kind kind) {
  static const stance_record none = {.name = "", .text = ""};
  const stance_record* record = NULL;
  OK(stance_world_next_record(world, &record));
  CHECK(record != NULL && record->kind == kind);
  return record != NULL ? record : &none;
}

static void values_are_checked_against_the_events_table(stance_world world) {
  const stance_value half = number_value(STANCE_FLOAT, 0.5, "damage");
  FAILS(send_values(world, "Hit", half, 1), STANCE_ERROR_ARGUMENT, "carries an int in 'damage', but was given a float");
  FAILS(send_values(world, "Hit", number_value(STANCE_INT, 1, "damge"), 1), STANCE_ERROR_ARGUMENT, "mean 'damage'");
  FAILS(send_values(world, "Hit", number_value(STANCE_INT, 1, NULL), 1), STANCE_ERROR_ARGUMENT, "needs a name");
  FAILS(send_values(world, "Wind", half, 1), STANCE_ERROR_ARGUMENT, "has no fields");
  FAILS(send_values(world, "Wind", number_value(STANCE_BOOL, 1, NULL), 1), STANCE_ERROR_ARGUMENT, "carries a float");
  FAILS(stance_agent_send(world, 1, "Down++Attack", NULL), STANCE_ERROR_ARGUMENT, "is not an event");
  OK(send_values(world, "Wind", number_value(STANCE_INT, 3, NULL), 1));
  OK(stance_world_deliver(world));
  CHECK(number_in(world, 1, "push") == 3);
}

static void an_event_must_be_in_the_events_table(stance_world world) {
  const stance_value field = number_value(STANCE_INT, 1, "damage");
  const stance_value half = number_value(STANCE_FLOAT, 0.5, NULL);
  const uint64_t before = hash_of(world);
  for (int time = 0; time < 2; ++time)
    FAILS(stance_agent_send(world, 1, "Atack", NULL), STANCE_ERROR_ARGUMENT, "did you mean 'Attack'");
  FAILS(stance_group_send(world, "mob", "Down+Atack", NULL), STANCE_ERROR_ARGUMENT, "did you mean 'Attack'");
  FAILS(stance_agent_send(world, 1, "Explode", NULL), STANCE_ERROR_ARGUMENT, "add it to the events table");
  FAILS(send_values(world, "Hti", field, 1), STANCE_ERROR_ARGUMENT, "unknown event 'Hti'; did you mean 'Hit'");
  FAILS(send_values(world, "Wnid", half, 1), STANCE_ERROR_ARGUMENT, "unknown event 'Wnid'; did you mean 'Wind'");
  CHECK(hash_of(world) == before);
  OK(send_values(world, "hit.fire", field, 1));
}

static void a_restore_drops_unread_records(stance_world world) {
  stance_snapshot snapshot = NULL;
  const stance_record* record = NULL;
  const void* bytes = NULL;
  size_t size = 0;
  stance_agent agent = 0;
  OK(stance_world_keep_records(world, STANCE_SPAWN));
  OK(stance_snapshot_create(world, &snapshot));
  OK(stance_world_save(world, &bytes, &size));
  for (int from_save = 0; from_save < 2; ++from_save) {
    OK(stance_agent_spawn(world, "mob", NULL, &agent));
    OK(from_save ? stance_world_restore(world, bytes, size, NULL, NULL) : stance_snapshot_restore(world, snapshot));
    OK(stance_world_next_record(world, &record));
    CHECK(record == NULL);
  }
  stance_sheets other = read_guard("state\nElsewhere\n", "");
  OK(stance_agent_spawn(world, "mob", NULL, &agent));
  CHECK(stance_world_restore(world, bytes, size, other, NULL) == STANCE_ERROR_DATA);
  CHECK(next_record(world, STANCE_SPAWN)->agent == agent);
  OK(stance_sheets_destroy(other));
  OK(stance_snapshot_destroy(snapshot));
}

static void a_remove_record_names_the_chart(stance_world world) {
  OK(stance_world_keep_records(world, STANCE_REMOVE));
  OK(stance_agent_remove(world, 2, false));
  SAME(next_record(world, STANCE_REMOVE)->name, "guard");
}

static void records_tell_what_a_message_did(stance_world world) {
  OK(stance_world_keep_records(world, STANCE_RECEIVE | STANCE_SAY | STANCE_CALL | STANCE_CHANGE | STANCE_EXIT));
  OK(send_values(world, "Hit", number_value(STANCE_INT, 3, "damage"), 2));
  OK(stance_world_step(world));
  CHECK(number_in(world, 1, "hp") == 7 && number_in(world, 1, "push") == 2 && number_in(world, 1, "foe") == 2);

  const stance_record* record = next_record(world, STANCE_RECEIVE);
  SAME(record->name, "Hit");
  CHECK(record->agent == 1 && record->other == 2 && record->value_count == 2 && record->values[1].number == 2);
  SAME(record->values[1].name, "force");
  SAME(next_record(world, STANCE_EXIT)->name, "Idle");
  record = next_record(world, STANCE_SAY);
  SAME(record->text, "ow");
  record = next_record(world, STANCE_CALL);
  SAME(record->name, "flash");
  CHECK(record->value_count == 2 && record->values[0].number == 7);
  SAME(record->values[1].text, "red");
  record = next_record(world, STANCE_CHANGE);
  SAME(record->name, "Hurt");
  SAME(record->text, "Idle");
  OK(stance_world_next_record(world, &record));
  CHECK(record == NULL);
}

static void delayed_mail_can_be_cancelled(stance_world world) {
  const stance_send_options later = {.size = sizeof later, .after = 1.5 / 60};
  const stance_world_info* info = NULL;
  OK(stance_group_send(world, "mob", "Attack + Down", &later));
  OK(stance_group_send(world, "bob", "Hit", &later));
  OK(stance_world_cancel(world, "Hit", 0));
  OK(stance_world_step(world));
  OK(stance_world_get_info(world, &info));
  CHECK(info->pending_letters == 2 && info->delivered_letters == 0);
  OK(stance_world_step(world));
  SAME(state_of(world, 1), "Idle");
  SAME(state_of(world, 3), "Hurt");
}

static void mail_to_an_agent_that_is_gone_is_no_error(stance_world world) {
  const stance_world_info* info = NULL;
  OK(stance_agent_remove(world, 3, false));
  OK(stance_agent_send(world, 3, "Down", NULL));
  OK(stance_world_step(world));
  OK(stance_world_get_info(world, &info));
  CHECK(info->undeliverable_letters == 1);
  FAILS(stance_agent_send(world, 4, "Down", NULL), STANCE_ERROR_HANDLE, "#4");
}

static void unread_records_are_limited(void) {
  const stance_world_options options = {.size = sizeof options, .max_records = 2};
  stance_world world = NULL;
  const stance_record* record = NULL;
  OK(stance_world_create(&options, &world));
  OK(stance_world_keep_records(world, STANCE_SPAWN));
  OK(load_guard(world, chart, tables));
  SAYS("raise max_records");
  CHECK(next_record(world, STANCE_SPAWN)->agent == 1);
  CHECK(next_record(world, STANCE_SPAWN)->agent == 2);
  OK(stance_world_next_record(world, &record));
  CHECK(record == NULL);
  OK(stance_world_destroy(world));
}

void test_mail(void) {
  void (*const tests[])(stance_world) = {values_are_checked_against_the_events_table,
                                         an_event_must_be_in_the_events_table,
                                         a_restore_drops_unread_records,
                                         a_remove_record_names_the_chart,
                                         records_tell_what_a_message_did,
                                         delayed_mail_can_be_cancelled,
                                         mail_to_an_agent_that_is_gone_is_no_error};
  for (size_t index = 0; index < sizeof tests / sizeof tests[0]; ++index) {
    stance_world world = new_world();
    OK(load_guard(world, chart, tables));
    tests[index](world);
    OK(stance_world_destroy(world));
  }
  unread_records_are_limited();
}

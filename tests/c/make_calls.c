/* Turns bytes into calls of the C API, right and wrong, from outside and from inside callbacks. */
#include <math.h>

#include "check.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PICK(array) ((array)[draw() % COUNT(array)])

static const char fighter[] =
    "variable,type,start\nhp,int,3\nx,float,0\nup,bool,false\nfoe,agent,\nmood,\"calm, angry\",calm\n"
    "near(who: agent),formula,who.hp > 1\n\n"
    "state,kind,on,if,do,to\n"
    "Idle,,tick,,x += dt; alarm += 1,\nIdle,,Hit,,\"hp -= value.damage; foe = sender; beep(hp, mood)\",Fight\n"
    "Idle,,every 3 ticks,\"count(mob, near(it)) > 1\",send Go to foe after 2 ticks,\n"
    "Fight,parallel,Go,not up,say \"hi\",Idle\nFight,,,hp < -20,,Dead\nFight,,exit,,beep(),\n"
    "Fight/Legs/Run,,after 2 ticks,chance(0.5),spawn mob,Stand\nFight/Legs/Stand,,tick,near(foe),remove foe,\n"
    "Fight/Arms,,Wind,,x = value,\nDead,final\nLoop,,,,,Loop2\nLoop2,,,,,Loop\n";
static const char edited_fighter[] =
    "variable,type,start\nhp,float,3\nmood,\"angry, calm, shy\",shy\nx,int,1\nup,float,0\nnear(who: "
    "agent),formula,2\n\n"
    "state,on,if,do,to\nIdle,Go,,beep(near(self)),Run\nRun,tick,,x += 1,\nRun,Hit,,,back\n";
static const char walker[] =
    "variable,start\nx,0.5\nhp,1\n\nstate,on,do,to\nIdle,tick,x += dt; beep(x),\nIdle,Go,,Run\nRun,after 2 "
    "ticks,,Idle\n";
static const char wrong_chart[] = "state,on,to\nIdle,Go,Nowhere\n";
static const char few_agents[] =
    "variable,type,start\nalarm,shared int,0\n\nevent,type\nHit,\"damage: int, by: agent\"\nWind,float\nGo,\n\n"
    "agent,chart,count\nbob,guard,\nmob,guard,3\n";
static const char many_agents[] =
    "variable,type,start\nalarm,shared int,0\n\nevent,type\nHit,damage: "
    "int\nWind,float\nGo,\n\nagent,chart,count\nmob,guard,150\n";
static const char* const charts[] = {fighter, edited_fighter, walker, wrong_chart};
static const char* const tables[] = {few_agents, many_agents};

static const char* const variables[] = {"hp", "x", "up", "foe", "mood", "alarm", "timescale", "near", "", NULL};
static const char* const states[] = {"Idle", "Idle", "Run", "Fight", "Dead", "Loop", "*", "\xFF", NULL};
static const char* const groups[] = {"mob", "mob", "guard", "guard", "all", "bob", "new", "", NULL};
static const char* const chart_names[] = {"guard", "guard", "guard", "GUARD", "mob", NULL};
static const char* const events[] = {"Hit", "Hit", "Go", "Go", "Wind", "Go+Wind", "Hit.hard", "Odd", "+", NULL};
static const char* const fields[] = {"damage", "damage", NULL, NULL, "by", "hp", "mood", "\xFF"};
static const char* const texts[] = {"angry", "shy", "", NULL};
static const double numbers[] = {0, 1, 1, 2, 3, 30, -1, 0.05, 1e30, NAN, INFINITY};

/* All members start as zero. A handle that has been destroyed stays here until it is replaced. */
static struct host {
  const uint8_t* bytes;
  size_t left;
  stance_world worlds[2];
  stance_sheets sheets[3];
  stance_snapshot snapshots[2];
  int depth; /* of callbacks */
  size_t letters_read;
  const char* broken;
} host;

static unsigned draw(void) {
  if (host.left == 0) return 0;
  --host.left;
  return *host.bytes++;
}

static void promise(bool is_kept, const char* text) {
  if (!is_kept && host.broken == NULL) host.broken = text;
}

static stance_agent any_agent(void) { return draw() % 16 == 0 ? draw() : draw() % 6; }

static stance_value any_value(void) {
  stance_value value = {.type = draw() % 2 == 0 ? STANCE_INT : (stance_type)(draw() % 7)};
  value.number = PICK(numbers);
  value.text = PICK(texts);
  value.name = PICK(fields);
  return value;
}

/* The sanitizers watch over these reads. */
static void read_text(const char* text) { host.letters_read += text != NULL ? strlen(text) : 0; }

static void read_values(const stance_value* values, uint32_t count) {
  for (uint32_t index = 0; index < count; ++index) {
    read_text(values[index].text);
    read_text(values[index].name);
  }
}

static void read_record(const stance_record* record) {
  if (record == NULL) return;
  host.letters_read += strlen(record->name) + strlen(record->text);
  read_values(record->values, record->value_count);
}

static void make_a_call(void);

static stance_result callback(void* context, const stance_record* record, stance_value* result) {
  (void)context;
  ++host.depth;
  if (host.depth < 3 && host.left > 0 && record->agent % 32 < 5 && draw() % 2 == 0) make_a_call();
  --host.depth;
  read_record(record);
  if (record->agent > 5) return STANCE_OK;
  *result = draw() % 2 == 0 ? (stance_value){.type = STANCE_BOOL, .number = 1} : any_value();
  return draw() % 16 == 1 ? STANCE_ERROR_CALLBACK : STANCE_OK;
}

static stance_result renew_sheets(stance_sheets* sheets) {
  const char* chart = PICK(charts);
  const char* table = PICK(tables);
  const stance_file files[] = {{"guard.csv", chart, strlen(chart)}, {"world.csv", table, strlen(table)}};
  stance_sheets_destroy(*sheets);
  return stance_sheets_read(files, 2, sheets);
}

static stance_result bind_one(stance_world world) {
  const stance_record_kind kinds[] = {STANCE_ENTER, STANCE_UPDATE, STANCE_EXIT, STANCE_RECEIVE};
  const stance_record_kind kind = PICK(kinds);
  switch (draw() % 4) {
    case 0: return stance_bind_call(world, "beep", callback, NULL);
    case 1: return stance_bind_formula(world, "near", callback, NULL);
    default: return stance_bind_hook(world, "guard", draw() % 2 == 0 ? "Idle" : "*", kind, callback, NULL);
  }
}

static stance_result renew_world(stance_world* world) {
  const stance_world_options options = {
      .size = sizeof options, .max_agents = 400, .max_letters = 2000, .max_records = 50};
  if (stance_world_destroy(*world) == STANCE_ERROR_NOT_ALLOWED) return STANCE_ERROR_NOT_ALLOWED;
  stance_world_create(&options, world);
  for (unsigned left = draw() % 6; left > 0; --left) bind_one(*world);
  return stance_world_load(*world, PICK(host.sheets));
}

/* Whatever has happened to a world, its save must open again. */
static stance_result save_and_restore(stance_world world) {
  const void* bytes = NULL;
  size_t size = 0;
  const stance_world_info* info = NULL;
  const stance_agent* agents = NULL;
  uint32_t count = 0;
  const stance_result saved = stance_world_save(world, &bytes, &size);
  if (saved != STANCE_OK) return saved;
  if (draw() % 2 == 0)
    return stance_world_restore(PICK(host.worlds), bytes, size - (draw() % 8 == 0), PICK(host.sheets), NULL);
  stance_world_get_info(world, &info);
  stance_group_members(world, "all", &agents, &count);
  if (count == 0) return STANCE_OK;
  uint64_t before = 0;
  uint64_t after = 0;
  stance_world_hash(world, &before);
  promise(stance_world_restore(world, bytes, size, NULL, NULL) == STANCE_OK, "a save opens");
  stance_world_hash(world, &after);
  promise(before == after, "a restored world has the same hash");
  return STANCE_OK;
}

static stance_result use_whole_world(stance_world* world) {
  const stance_reload_options reload = {.size = sizeof reload, .run_exits = draw() % 2, .spawn_new_rows = draw() % 2};
  stance_snapshot* snapshot = &PICK(host.snapshots);
  const char* text = NULL;
  switch (draw() % 16) {
    case 0: return renew_world(world);
    case 1: return draw() % 4 == 0 ? stance_world_destroy(*world) : bind_one(*world);
    case 2: return draw() % 4 == 0 ? stance_sheets_destroy(PICK(host.sheets)) : renew_sheets(&PICK(host.sheets));
    case 3: return stance_world_load(*world, PICK(host.sheets));
    case 4: return stance_world_reload(*world, PICK(host.sheets), &reload, &text);
    case 5: stance_snapshot_destroy(*snapshot); return stance_snapshot_create(*world, snapshot);
    case 6: return stance_snapshot_take(*world, *snapshot);
    case 7: return stance_snapshot_restore(*world, *snapshot);
    case 8:
    case 9: return save_and_restore(*world);
    case 10: return stance_trace_start(*world, NULL);
    case 11: return draw() % 2 == 0 ? stance_trace_stop(*world) : stance_trace_json(*world, &text);
    case 12: return stance_world_keep_records(*world, draw() + (draw() % 16 == 0 ? STANCE_UPDATE : 0));
    default: return stance_world_deliver(*world);
  }
}

static stance_result write_column(stance_world world) {
  stance_column column;
  const char* chart = PICK(chart_names);
  const stance_result result = stance_column_write(world, chart, PICK(variables), &column);
  if (column.count == 0) return result;
  const uint32_t row = draw() % column.count;
  ((uint32_t*)column.data)[row] = draw() % 2 == 0 ? draw() : 1;
  return result;
}

static stance_result change(stance_world world, stance_agent agent) {
  const stance_value values[] = {any_value(), any_value()};
  const uint32_t count = draw() % 3;
  const double number = PICK(numbers);
  const char* group = PICK(groups);
  const char* state = PICK(states);
  const stance_send_options send = {sizeof send, count, values, draw() % 2 == 0 ? 0 : number, any_agent()};
  const stance_spawn_options spawn = {sizeof spawn, count, values, state, PICK(texts)};
  stance_agent spawned = 0;
  switch (draw() % 18) {
    case 0: return stance_agent_spawn(world, group, draw() % 2 == 0 ? NULL : &spawn, &spawned);
    case 1: return stance_agent_remove(world, agent, count > 0);
    case 2:
    case 3: return stance_agent_go(world, agent, state);
    case 4: return stance_group_join(world, group, agent);
    case 5: return stance_group_leave(world, group, agent);
    case 6:
      return count > 0 ? stance_agent_set_timescale(world, agent, number)
                       : stance_group_set_timescale(world, group, number);
    case 7: return count > 0 ? stance_agent_freeze(world, agent, number) : stance_group_freeze(world, group, number);
    case 8:
    case 9: return stance_agent_set(world, agent, PICK(variables), values);
    case 10: return stance_shared_set(world, PICK(variables), values);
    case 11: return stance_world_cancel(world, PICK(events), agent);
    case 12: return write_column(world);
    case 13:
    case 14: return stance_group_send(world, group, PICK(events), &send);
    default: return stance_agent_send(world, agent, PICK(events), count == 2 ? NULL : &send);
  }
}

static stance_result look(stance_world world, stance_agent agent) {
  const char* chart = PICK(chart_names);
  const char* text = NULL;
  const char* const* paths = NULL;
  const stance_value* values = NULL;
  const stance_record* record = NULL;
  stance_value value = {.type = STANCE_NO_VALUE};
  stance_column column = {.count = 0};
  uint32_t count = 0;
  uint32_t number = 0;
  bool truth = false;
  stance_result result = STANCE_OK;
  switch (draw() % 16) {
    case 0: result = stance_agent_name(world, agent, &text); break;
    case 1: result = stance_agent_state(world, agent, &text); break;
    case 2: result = stance_agent_states(world, agent, &paths, &number); break;
    case 3: result = stance_agent_in(world, agent, PICK(states), &truth); break;
    case 4: result = stance_agent_frozen(world, agent, &truth); break;
    case 5: result = stance_agent_get(world, agent, PICK(variables), &value); break;
    case 6: result = stance_agent_variables(world, agent, &values, &count); break;
    case 7: result = stance_shared_get(world, PICK(variables), &value); break;
    case 8: result = stance_shared_variables(world, &values, &count); break;
    case 9: result = stance_column_ids(world, chart, &column); break;
    case 10: result = stance_column_read(world, chart, PICK(variables), &column); break;
    case 11: result = stance_column_states(world, chart, agent, &column); break;
    case 12: result = stance_state_number(world, chart, PICK(states), &number); break;
    case 13: result = stance_state_path(world, chart, agent, &text); break;
    default: result = stance_world_next_record(world, &record);
  }
  read_text(text);
  read_text(paths != NULL && number > 0 ? paths[number - 1] : value.text);
  read_values(values, count);
  read_record(record);
  if (column.count > 0) host.letters_read += ((const uint32_t*)column.data)[column.count - 1];
  return result;
}

static bool has_error(void) {
  for (uint32_t index = 0; index < stance_diagnostic_count(); ++index) {
    if (stance_diagnostic_at(index)->is_error) return true;
  }
  return false;
}

static void make_a_call(void) {
  stance_world* world = &host.worlds[draw() % 8 == 0];
  const unsigned kind = draw() % 8;
  uint64_t before = 0;
  uint64_t after = 0;
  if (kind > 2) stance_world_hash(*world, &before);
  const stance_result result = kind < 2   ? stance_world_step(*world)
                               : kind < 3 ? use_whole_world(world)
                               : kind < 6 ? change(*world, any_agent())
                                          : look(*world, any_agent());
  promise(result >= STANCE_OK && result < STANCE_ERROR_MEMORY, "a result is one of the known codes");
  promise(has_error() == (result != STANCE_OK), "a call has an error if it has failed, and only then");
  const bool is_refused = result != STANCE_OK && result < STANCE_ERROR_RUN;
  if (kind > 2 && (is_refused || kind >= 6)) {
    stance_world_hash(*world, &after);
    promise(before == after, "a call that is refused, or only reads, changes nothing");
  }
}

bool all_right_sheets_load(void) {
  bool all_load = true;
  for (size_t index = 0; index < COUNT(charts) * COUNT(tables); ++index) {
    const char* chart = charts[index / COUNT(tables)];
    const char* table = tables[index % COUNT(tables)];
    const stance_file files[] = {{"guard.csv", chart, strlen(chart)}, {"world.csv", table, strlen(table)}};
    stance_sheets sheets = NULL;
    stance_sheets_read(files, 2, &sheets);
    all_load = all_load && (stance_sheets_check(sheets) == STANCE_OK) == (chart != wrong_chart);
    stance_sheets_destroy(sheets);
  }
  return all_load;
}

const char* make_calls(const uint8_t* bytes, size_t size) {
  host = (struct host){.bytes = bytes, .left = size};
  for (size_t index = 0; index < COUNT(host.sheets); ++index) renew_sheets(&host.sheets[index]);
  for (size_t index = 0; index < COUNT(host.worlds); ++index) renew_world(&host.worlds[index]);
  while (host.left > 0) make_a_call();
  for (size_t index = 0; index < COUNT(host.sheets); ++index) stance_sheets_destroy(host.sheets[index]);
  for (size_t index = 0; index < COUNT(host.worlds); ++index) stance_world_destroy(host.worlds[index]);
  for (size_t index = 0; index < COUNT(host.snapshots); ++index) stance_snapshot_destroy(host.snapshots[index]);
  return host.broken;
}

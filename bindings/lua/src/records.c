/* Gives out the records of what agents have done, as tables. */
#include "values.h"

/* The name of each kind stands at the number of its bit. */
static const char* const kind_names[] = {"enter", "exit", "change", "say", "call", "receive", "spawn", "remove", NULL};

static int world_keep_records(lua_State* L) {
  World* world = check_world(L, 1);
  stance_record_kind kinds = 0;
  for (int i = 2; i <= lua_gettop(L); ++i) kinds |= 1U << luaL_checkoption(L, i, NULL, kind_names);
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_world_keep_records(world->handle, kinds));
  return 0;
}

static const char* name_of(stance_record_kind kind) {
  int bit = 0;
  while (kind_names[bit] && kind != 1U << bit) ++bit;
  return kind_names[bit];
}

static void push_argument_list(lua_State* L, World* world, const stance_record* record) {
  lua_createtable(L, (int)record->value_count, 1);
  for (uint32_t i = 0; i < record->value_count; ++i) {
    push_value(L, world, &record->values[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  /* An argument that is `none` leaves a hole, so the list has its length in `n`, as table.pack gives it. */
  push_integer(L, record->value_count);
  lua_setfield(L, -2, "n");
}

static void push_record(lua_State* L, World* world, const stance_record* record) {
  lua_createtable(L, 0, 7);
  lua_pushstring(L, name_of(record->kind));
  lua_setfield(L, -2, "kind");
  push_integer(L, record->tick);
  lua_setfield(L, -2, "tick");
  push_agent(L, world, record->agent);
  lua_setfield(L, -2, "agent");
  push_agent(L, world, record->other);
  lua_setfield(L, -2, "other");
  lua_pushstring(L, record->name);
  lua_setfield(L, -2, "name");
  lua_pushstring(L, record->text);
  lua_setfield(L, -2, "text");
  if (record->kind == STANCE_CALL) {
    push_argument_list(L, world, record);
    lua_setfield(L, -2, "args");
  } else if (record->kind == STANCE_RECEIVE) {
    push_payload(L, world, record->values, record->value_count);
    lua_setfield(L, -2, "value");
  }
}

static int next_record(lua_State* L) {
  World* world = check_world(L, 1);
  const stance_record* given = NULL;
  Call call;
  call_begin(&call, L, world);
  call_end(&call, stance_world_next_record(world->handle, &given));
  if (given) {
    stance_record record = *given;
    record.name = call_copy_text(&call, record.name);
    record.text = call_copy_text(&call, record.text);
    record.values = call_copy_values(&call, record.values, record.value_count);
    push_record(L, world, &record);
  } else {
    lua_pushnil(L);
  }
  call_report(&call);
  return 1;
}

static int world_records(lua_State* L) {
  check_world(L, 1);
  lua_pushcfunction(L, next_record);
  lua_pushvalue(L, 1);
  return 2;
}

const luaL_Reg world_record_methods[] = {
    {"keep_records", world_keep_records},
    {"records", world_records},
    {NULL, NULL},
};

/* The methods of a world that spawn and find agents, and those for whole groups. */
#include "arguments.h"
#include "values.h"

static int world_spawn(lua_State* L) {
  static const char* const keys[] = {"state", "name", NULL};
  World* world = check_world(L, 1);
  const char* row_or_chart = check_text(L, 2);
  check_options(L, 4, keys);
  stance_spawn_options options = {.size = sizeof options};
  options.state = text_option(L, 4, "state");
  options.name = text_option(L, 4, "name");
  if (!lua_isnil(L, 3)) {
    luaL_checktype(L, 3, LUA_TTABLE);
    options.variables = to_fields(L, 3, world, &options.variable_count);
  }
  stance_agent id = 0;
  Call call;
  call_begin_moving(&call, L, world);
  call_finish(&call, stance_agent_spawn(world->handle, row_or_chart, &options, &id));
  push_agent(L, world, id);
  return 1;
}

static int world_find(lua_State* L) {
  World* world = check_world(L, 1);
  const char* name = check_text(L, 2);
  stance_agent id = 0;
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_agent_find(world->handle, name, &id));
  push_agent(L, world, id);
  return 1;
}

static int world_agent(lua_State* L) {
  World* world = check_world(L, 1);
  push_agent(L, world, check_uint32(L, 2, 0));
  return 1;
}

static int world_members(lua_State* L) {
  World* world = check_world(L, 1);
  const char* group = check_text(L, 2);
  const stance_agent* ids = NULL;
  uint32_t count = 0;
  Call call;
  call_begin(&call, L, world);
  call_end(&call, stance_group_members(world->handle, group, &ids, &count));
  ids = call_copy(&call, ids, count * sizeof(stance_agent));
  lua_createtable(L, (int)count, 0);
  for (uint32_t i = 0; i < count; ++i) {
    push_agent(L, world, ids[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  call_report(&call);
  return 1;
}

static int change_time(lua_State* L, stance_result (*change)(stance_world, const char*, double)) {
  World* world = check_world(L, 1);
  const char* group = check_text(L, 2);
  const double amount = check_number(L, 3);
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, change(world->handle, group, amount));
  return 0;
}

static int world_set_timescale(lua_State* L) { return change_time(L, stance_group_set_timescale); }
static int world_freeze(lua_State* L) { return change_time(L, stance_group_freeze); }

const luaL_Reg world_agent_methods[] = {
    {"spawn", world_spawn},
    {"find", world_find},
    {"agent", world_agent},
    {"members", world_members},
    {"set_timescale", world_set_timescale},
    {"freeze", world_freeze},
    {NULL, NULL},
};

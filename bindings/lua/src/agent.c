/* The object that stands for one agent. */
#include <inttypes.h>
#include <stdio.h>

#include "arguments.h"
#include "values.h"

const Agent* check_agent(lua_State* L, int index) {
  const Agent* agent = luaL_checkudata(L, index, AGENT_TYPE);
  if (!agent->world->handle) raise_error(L, STANCE_ERROR_HANDLE, "the agent's world is closed");
  return agent;
}

void push_agent(lua_State* L, World* world, stance_agent id) {
  if (id == 0) {
    lua_pushnil(L);
    return;
  }
  push_slot(L, SLOT_AGENTS);
  push_integer(L, id);
  lua_rawget(L, -2);
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
    Agent* agent = new_object(L, sizeof(Agent), AGENT_TYPE);
    *agent = (Agent){world, id};
    lua_getuservalue(L, 1);
    lua_setuservalue(L, -2);
    push_integer(L, id);
    lua_pushvalue(L, -2);
    lua_rawset(L, -4);
  }
  lua_remove(L, -2);
}

static int agent_id(lua_State* L) {
  const Agent* agent = luaL_checkudata(L, 1, AGENT_TYPE);
  push_integer(L, agent->id);
  return 1;
}

static int agent_world(lua_State* L) {
  luaL_checkudata(L, 1, AGENT_TYPE);
  push_slot(L, SLOT_WORLD);
  return 1;
}

static int read_text(lua_State* L, stance_result (*read)(stance_world, stance_agent, const char**)) {
  const Agent* agent = check_agent(L, 1);
  const char* text = NULL;
  Call call;
  call_begin(&call, L, agent->world);
  call_finish_with_text(&call, read(agent->world->handle, agent->id, &text), &text);
  return 1;
}

static int agent_name(lua_State* L) { return read_text(L, stance_agent_name); }
static int agent_state(lua_State* L) { return read_text(L, stance_agent_state); }

/* A debugger must be able to print an agent whose world is closed. */
static int agent_tostring(lua_State* L) {
  const Agent* agent = luaL_checkudata(L, 1, AGENT_TYPE);
  if (agent->world->handle) return agent_name(L);
  char name[sizeof "#4294967295"];
  snprintf(name, sizeof name, "#%" PRIu32, agent->id);
  lua_pushstring(L, name);
  return 1;
}

static int agent_status(lua_State* L) {
  const Agent* agent = check_agent(L, 1);
  stance_status status = STANCE_ABSENT;
  Call call;
  call_begin(&call, L, agent->world);
  call_finish(&call, stance_agent_status(agent->world->handle, agent->id, &status));
  switch (status) {
    case STANCE_RUNNING: lua_pushliteral(L, "running"); break;
    case STANCE_FINISHED: lua_pushliteral(L, "finished"); break;
    case STANCE_STOPPED: lua_pushliteral(L, "stopped"); break;
    default: lua_pushliteral(L, "absent"); break;
  }
  return 1;
}

static int agent_states(lua_State* L) {
  const Agent* agent = check_agent(L, 1);
  const char* const* paths = NULL;
  uint32_t count = 0;
  Call call;
  call_begin(&call, L, agent->world);
  call_end(&call, stance_agent_states(agent->world->handle, agent->id, &paths, &count));
  const char** copies = call_copy(&call, NULL, count * sizeof(const char*));
  for (uint32_t i = 0; i < count; ++i) copies[i] = call_copy_text(&call, paths[i]);
  lua_createtable(L, (int)count, 0);
  for (uint32_t i = 0; i < count; ++i) {
    lua_pushstring(L, copies[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  call_report(&call);
  return 1;
}

static int agent_is_in(lua_State* L) {
  const Agent* agent = check_agent(L, 1);
  const char* state = check_text(L, 2);
  bool is_in = false;
  Call call;
  call_begin(&call, L, agent->world);
  call_finish(&call, stance_agent_in(agent->world->handle, agent->id, state, &is_in));
  lua_pushboolean(L, is_in);
  return 1;
}

static int agent_go(lua_State* L) {
  const Agent* agent = check_agent(L, 1);
  const char* state = check_text(L, 2);
  Call call;
  call_begin_moving(&call, L, agent->world);
  call_finish(&call, stance_agent_go(agent->world->handle, agent->id, state));
  return 0;
}

static int agent_remove(lua_State* L) {
  static const char* const keys[] = {"run_exits", NULL};
  const Agent* agent = check_agent(L, 1);
  check_options(L, 2, keys);
  const bool run_exits = boolean_option(L, 2, "run_exits");
  Call call;
  call_begin_moving(&call, L, agent->world);
  call_finish(&call, stance_agent_remove(agent->world->handle, agent->id, run_exits));
  return 0;
}

static int change_group(lua_State* L, stance_result (*change)(stance_world, const char*, stance_agent)) {
  const Agent* agent = check_agent(L, 1);
  const char* group = check_text(L, 2);
  Call call;
  call_begin(&call, L, agent->world);
  call_finish(&call, change(agent->world->handle, group, agent->id));
  return 0;
}

static int agent_join(lua_State* L) { return change_group(L, stance_group_join); }
static int agent_leave(lua_State* L) { return change_group(L, stance_group_leave); }

static int change_time(lua_State* L, stance_result (*change)(stance_world, stance_agent, double)) {
  const Agent* agent = check_agent(L, 1);
  const double amount = check_number(L, 2);
  Call call;
  call_begin(&call, L, agent->world);
  call_finish(&call, change(agent->world->handle, agent->id, amount));
  return 0;
}

static int agent_set_timescale(lua_State* L) { return change_time(L, stance_agent_set_timescale); }
static int agent_freeze(lua_State* L) { return change_time(L, stance_agent_freeze); }

static int agent_is_frozen(lua_State* L) {
  const Agent* agent = check_agent(L, 1);
  bool is_frozen = false;
  Call call;
  call_begin(&call, L, agent->world);
  call_finish(&call, stance_agent_frozen(agent->world->handle, agent->id, &is_frozen));
  lua_pushboolean(L, is_frozen);
  return 1;
}

static int agent_get(lua_State* L) {
  const Agent* agent = check_agent(L, 1);
  const char* name = check_text(L, 2);
  stance_value value = {0};
  Call call;
  call_begin(&call, L, agent->world);
  call_end(&call, stance_agent_get(agent->world->handle, agent->id, name, &value));
  if (value.type == STANCE_TEXT) value.text = call_copy_text(&call, value.text);
  push_value(L, agent->world, &value);
  call_report(&call);
  return 1;
}

static int agent_set(lua_State* L) {
  const Agent* agent = check_agent(L, 1);
  const char* name = check_text(L, 2);
  luaL_checkany(L, 3);
  const stance_value value = to_value(L, 3, agent->world, name);
  Call call;
  call_begin(&call, L, agent->world);
  call_finish(&call, stance_agent_set(agent->world->handle, agent->id, name, &value));
  return 0;
}

static int agent_variables(lua_State* L) {
  const Agent* agent = check_agent(L, 1);
  const stance_value* values = NULL;
  uint32_t count = 0;
  Call call;
  call_begin(&call, L, agent->world);
  call_end(&call, stance_agent_variables(agent->world->handle, agent->id, &values, &count));
  push_fields(L, agent->world, call_copy_values(&call, values, count), count);
  call_report(&call);
  return 1;
}

const luaL_Reg agent_metamethods[] = {{"__tostring", agent_tostring}, {NULL, NULL}};
const luaL_Reg agent_methods[] = {
    {"id", agent_id},
    {"world", agent_world},
    {"name", agent_name},
    {"status", agent_status},
    {"state", agent_state},
    {"states", agent_states},
    {"is_in", agent_is_in},
    {"go", agent_go},
    {"remove", agent_remove},
    {"join", agent_join},
    {"leave", agent_leave},
    {"set_timescale", agent_set_timescale},
    {"freeze", agent_freeze},
    {"is_frozen", agent_is_frozen},
    {"get", agent_get},
    {"set", agent_set},
    {"variables", agent_variables},
    {NULL, NULL},
};

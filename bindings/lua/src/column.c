/* Checked views of the engine's columns. */
#include <string.h>

#include "arguments.h"
#include "values.h"

typedef struct Column {
  World* world;
  uint64_t generation;
  stance_column view;
  bool is_writable;
  bool holds_ids; /* The elements are given as numbers, and not as agents. */
  /* The engine's column has no names for options, and cannot refuse a wrong one. So a column of options has its agents'
   * ids here, and reads and sets each element through its agent. */
  const stance_agent* option_owners;
  char variable[];
} Column;

static Column* new_column(lua_State* L, World* world, const char* variable) {
  const size_t size = strlen(variable) + 1;
  Column* column = new_object(L, sizeof(Column) + size, COLUMN_TYPE);
  lua_getuservalue(L, 1);
  lua_setuservalue(L, -2);
  column->world = world;
  column->generation = world->generation;
  memcpy(column->variable, variable, size);
  return column;
}

/* Only an agent's own value shows that a column holds options. An agent that has not started yet has none to show. */
static void find_option_owners(Column* column, const char* chart) {
  if (column->view.type != STANCE_INT || column->view.count == 0) return;
  stance_column ids = {0};
  if (stance_column_ids(column->world->handle, chart, &ids) != STANCE_OK) return;
  const stance_agent* owners = ids.data;
  stance_value first = {0};
  stance_agent_get(column->world->handle, owners[0], column->variable, &first);
  if (first.type == STANCE_TEXT) column->option_owners = owners;
}

static int push_variable_column(lua_State* L, bool is_writable) {
  World* world = check_world(L, 1);
  const char* chart = check_text(L, 2);
  const char* variable = check_text(L, 3);
  Column* column = new_column(L, world, variable);
  column->is_writable = is_writable;
  Call call;
  call_begin(&call, L, world);
  const stance_result result = is_writable ? stance_column_write(world->handle, chart, variable, &column->view)
                                           : stance_column_read(world->handle, chart, variable, &column->view);
  call_end(&call, result);
  find_option_owners(column, chart);
  call_report(&call);
  return 1;
}

static int world_column(lua_State* L) { return push_variable_column(L, false); }
static int world_writable_column(lua_State* L) { return push_variable_column(L, true); }

static int world_id_column(lua_State* L) {
  World* world = check_world(L, 1);
  const char* chart = check_text(L, 2);
  Column* column = new_column(L, world, "");
  column->holds_ids = true;
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_column_ids(world->handle, chart, &column->view));
  return 1;
}

static int world_state_column(lua_State* L) {
  World* world = check_world(L, 1);
  const char* chart = check_text(L, 2);
  const uint32_t lane = lua_isnoneornil(L, 3) ? 1 : check_uint32(L, 3, 1);
  Column* column = new_column(L, world, "");
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_column_states(world->handle, chart, lane - 1, &column->view));
  return 1;
}

static int world_state_number(lua_State* L) {
  World* world = check_world(L, 1);
  const char* chart = check_text(L, 2);
  const char* state = check_text(L, 3);
  uint32_t number = 0;
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_state_number(world->handle, chart, state, &number));
  push_integer(L, number);
  return 1;
}

static int world_state_path(lua_State* L) {
  World* world = check_world(L, 1);
  const char* chart = check_text(L, 2);
  const uint32_t number = check_uint32(L, 3, 1);
  const char* path = NULL;
  Call call;
  call_begin(&call, L, world);
  call_finish_with_text(&call, stance_state_path(world->handle, chart, number, &path), &path);
  return 1;
}

/* Use the column's memory before Lua next allocates, because a finalizer could make it stale. */
static const Column* check_column(lua_State* L) {
  const Column* column = luaL_checkudata(L, 1, COLUMN_TYPE);
  if (column->generation != column->world->generation) {
    raise_error(L, STANCE_ERROR_HANDLE, "the column is stale: ask the world for it again");
  }
  return column;
}

static int column_length(lua_State* L) {
  push_integer(L, check_column(L)->view.count);
  return 1;
}

static const char* pointer_type(const Column* column) {
  /* LuaJIT refuses a write through a const pointer. */
  const bool is_const = !column->is_writable;
  switch (column->view.type) {
    case STANCE_FLOAT: return is_const ? "const float*" : "float*";
    case STANCE_INT: return is_const ? "const int32_t*" : "int32_t*";
    default: return is_const ? "const uint32_t*" : "uint32_t*";
  }
}

static int column_pointer(lua_State* L) {
  const Column* column = check_column(L);
  lua_getglobal(L, "require");
  lua_pushliteral(L, "ffi");
  if (lua_pcall(L, 1, 1, 0) != 0) return raise_error(L, STANCE_ERROR_NOT_ALLOWED, "a pointer needs LuaJIT's ffi");
  lua_getfield(L, -1, "cast");
  lua_pushstring(L, pointer_type(column));
  lua_pushlightuserdata(L, column->view.data);
  lua_call(L, 2, 1);
  push_integer(L, check_column(L)->view.count);
  return 2;
}

static void push_element(lua_State* L, const Column* column, uint32_t row) {
  const void* data = column->view.data;
  if (column->option_owners) {
    const stance_agent owner = column->option_owners[row];
    stance_value value = {0};
    Call call;
    call_begin(&call, L, column->world);
    call_finish_with_text(&call, stance_agent_get(column->world->handle, owner, column->variable, &value), &value.text);
  } else if (column->view.type == STANCE_FLOAT) {
    lua_pushnumber(L, ((const float*)data)[row]);
  } else if (column->view.type == STANCE_INT) {
    push_integer(L, ((const int32_t*)data)[row]);
  } else if (column->view.type == STANCE_BOOL) {
    lua_pushboolean(L, ((const uint32_t*)data)[row] != 0);
  } else if (column->holds_ids) {
    push_integer(L, ((const uint32_t*)data)[row]);
  } else {
    push_agent(L, column->world, ((const uint32_t*)data)[row]);
  }
}

static int column_index(lua_State* L) {
  const Column* column = check_column(L);
  if (is_whole(L, 2, 1, column->view.count)) {
    push_element(L, column, (uint32_t)lua_tonumber(L, 2) - 1);
  } else if (lua_type(L, 2) == LUA_TSTRING && strcmp(lua_tostring(L, 2), "pointer") == 0) {
    lua_pushcfunction(L, column_pointer);
  } else {
    lua_pushnil(L);
  }
  return 1;
}

static void set_element(lua_State* L, const Column* column, uint32_t row, int value) {
  void* data = column->view.data;
  if (column->option_owners) {
    const stance_agent owner = column->option_owners[row];
    const stance_value option = to_value(L, value, column->world, column->variable);
    Call call;
    call_begin(&call, L, column->world);
    call_finish(&call, stance_agent_set(column->world->handle, owner, column->variable, &option));
  } else if (column->view.type == STANCE_FLOAT) {
    if (lua_type(L, value) != LUA_TNUMBER) raise_type_error(L, value, column->variable, "a number");
    ((float*)data)[row] = (float)lua_tonumber(L, value);
  } else if (column->view.type == STANCE_INT) {
    if (!is_whole(L, value, INT32_MIN, INT32_MAX)) raise_type_error(L, value, column->variable, "an int of 32 bits");
    ((int32_t*)data)[row] = (int32_t)lua_tonumber(L, value);
  } else if (column->view.type == STANCE_BOOL) {
    if (!lua_isboolean(L, value)) raise_type_error(L, value, column->variable, "a boolean");
    ((uint32_t*)data)[row] = lua_toboolean(L, value) ? 1 : 0;
  } else {
    ((uint32_t*)data)[row] = to_agent_id(L, value, column->world);
  }
}

static int column_newindex(lua_State* L) {
  const Column* column = check_column(L);
  if (!column->is_writable) return raise_error(L, STANCE_ERROR_NOT_ALLOWED, "the column is read-only");
  if (!is_whole(L, 2, 1, column->view.count)) {
    return raise_type_error(L, 2, "the index", "a whole number from 1 to the column's length");
  }
  set_element(L, column, (uint32_t)lua_tonumber(L, 2) - 1, 3);
  return 0;
}

const luaL_Reg column_metamethods[] = {
    {"__index", column_index},
    {"__newindex", column_newindex},
    {"__len", column_length},
    {NULL, NULL},
};
const luaL_Reg world_column_methods[] = {
    {"column", world_column},
    {"writable_column", world_writable_column},
    {"id_column", world_id_column},
    {"state_column", world_state_column},
    {"state_number", world_state_number},
    {"state_path", world_state_path},
    {NULL, NULL},
};

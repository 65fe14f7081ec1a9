#include "values.h"

#include "arguments.h"

static bool is_none(lua_State* L, int index) {
  return lua_isnoneornil(L, index) || (lua_islightuserdata(L, index) && !lua_touserdata(L, index));
}

stance_agent to_agent_id(lua_State* L, int index, const World* world) {
  if (is_none(L, index)) return 0;
  const Agent* agent = test_object(L, index, AGENT_TYPE);
  if (!agent) return (stance_agent)raise_type_error(L, index, "the value", "an agent");
  if (agent->world != world) raise_error(L, STANCE_ERROR_ARGUMENT, "the agent belongs to another world");
  return agent->id;
}

stance_value to_value(lua_State* L, int index, const World* world, const char* what) {
  switch (lua_type(L, index)) {
    case LUA_TNUMBER: {
      /* LuaJIT cannot tell 3 from 3.0, so both are ints. The engine takes an int wherever it wants a float. */
      const stance_type type = is_whole(L, index, INT32_MIN, INT32_MAX) ? STANCE_INT : STANCE_FLOAT;
      return (stance_value){.type = type, .number = lua_tonumber(L, index)};
    }
    case LUA_TBOOLEAN: return (stance_value){.type = STANCE_BOOL, .number = lua_toboolean(L, index)};
    case LUA_TSTRING: return (stance_value){.type = STANCE_TEXT, .text = to_text(L, index, what)};
    default:
      if (!is_none(L, index) && !test_object(L, index, AGENT_TYPE)) {
        raise_type_error(L, index, what, "a number, a boolean, a string or an agent");
      }
      return (stance_value){.type = STANCE_AGENT, .number = to_agent_id(L, index, world)};
  }
}

const stance_value* to_fields(lua_State* L, int index, const World* world, uint32_t* count) {
  const int first = lua_gettop(L) + 1;
  const int pairs = push_pairs(L, index);
  stance_value* values = lua_newuserdata(L, (size_t)pairs * sizeof(stance_value));
  for (int i = 0; i < pairs; ++i) {
    const char* name = to_text(L, first + 2 * i, "a key");
    values[i] = to_value(L, first + 2 * i + 1, world, name);
    values[i].name = name;
  }
  *count = (uint32_t)pairs;
  return values;
}

void push_value(lua_State* L, World* world, const stance_value* value) {
  switch (value->type) {
    case STANCE_INT: push_integer(L, (int64_t)value->number); break;
    case STANCE_FLOAT: lua_pushnumber(L, value->number); break;
    case STANCE_BOOL: lua_pushboolean(L, value->number != 0); break;
    case STANCE_AGENT: push_agent(L, world, (stance_agent)value->number); break;
    case STANCE_TEXT: lua_pushstring(L, value->text); break;
    default: lua_pushnil(L); break;
  }
}

void push_fields(lua_State* L, World* world, const stance_value* values, uint32_t count) {
  lua_createtable(L, 0, (int)count);
  for (uint32_t i = 0; i < count; ++i) {
    push_value(L, world, &values[i]);
    lua_setfield(L, -2, values[i].name);
  }
}

void push_payload(lua_State* L, World* world, const stance_value* values, uint32_t count) {
  if (count == 0) {
    lua_pushnil(L);
  } else if (values[0].name) {
    push_fields(L, world, values, count);
  } else {
    push_value(L, world, &values[0]);
  }
}

const stance_value* call_copy_values(Call* call, const stance_value* values, uint32_t count) {
  stance_value* copies = call_copy(call, values, count * sizeof(stance_value));
  for (uint32_t i = 0; i < count; ++i) {
    if (copies[i].type == STANCE_TEXT) copies[i].text = call_copy_text(call, copies[i].text);
    if (copies[i].name) copies[i].name = call_copy_text(call, copies[i].name);
  }
  return copies;
}

#include "arguments.h"

#include <string.h>

int raise_type_error(lua_State* L, int index, const char* what, const char* expected) {
  const char* found = lua_type(L, index) == LUA_TNUMBER ? lua_tostring(L, index) : luaL_typename(L, index);
  return luaL_error(L, "%s must be %s, not %s", what, expected, found);
}

const char* to_text(lua_State* L, int index, const char* what) {
  if (lua_type(L, index) != LUA_TSTRING) raise_type_error(L, index, what, "a string");
  size_t length = 0;
  const char* text = lua_tolstring(L, index, &length);
  if (strlen(text) != length) luaL_error(L, "%s must not hold a zero byte", what);
  return text;
}

const char* check_text(lua_State* L, int index) {
  luaL_checktype(L, index, LUA_TSTRING);
  return to_text(L, index, "a name");
}

double check_number(lua_State* L, int index) {
  luaL_checktype(L, index, LUA_TNUMBER);
  return lua_tonumber(L, index);
}

bool is_whole(lua_State* L, int index, double least, double greatest) {
  if (lua_type(L, index) != LUA_TNUMBER) return false;
  const double number = lua_tonumber(L, index);
  return number >= least && number <= greatest && number == (double)(int64_t)number;
}

uint32_t check_uint32(lua_State* L, int index, uint32_t least) {
  const double number = check_number(L, index);
  if (!is_whole(L, index, least, UINT32_MAX)) {
    luaL_argerror(L, index, lua_pushfstring(L, "whole number from %d to 4294967295 expected", (int)least));
  }
  return (uint32_t)number;
}

void check_options(lua_State* L, int index, const char* const* keys) {
  lua_settop(L, index);
  if (lua_isnil(L, index)) return;
  luaL_checktype(L, index, LUA_TTABLE);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    const char* key = to_text(L, -2, "the name of an option");
    const char* const* known = keys;
    while (*known && strcmp(*known, key) != 0) ++known;
    if (!*known) luaL_argerror(L, index, lua_pushfstring(L, "unknown option '%s'", key));
  }
}

bool push_option(lua_State* L, int index, const char* key) {
  if (lua_isnil(L, index)) return false;
  lua_getfield(L, index, key);
  if (!lua_isnil(L, -1)) return true;
  lua_pop(L, 1);
  return false;
}

const char* text_option(lua_State* L, int index, const char* key) {
  return push_option(L, index, key) ? to_text(L, -1, key) : NULL;
}

double number_option(lua_State* L, int index, const char* key) {
  if (!push_option(L, index, key)) return 0;
  if (lua_type(L, -1) != LUA_TNUMBER) raise_type_error(L, -1, key, "a number");
  return lua_tonumber(L, -1);
}

uint32_t limit_option(lua_State* L, int index, const char* key) {
  if (!push_option(L, index, key)) return 0;
  if (!is_whole(L, -1, 1, UINT32_MAX)) raise_type_error(L, -1, key, "a whole number from 1 to 4294967295");
  return (uint32_t)lua_tonumber(L, -1);
}

bool boolean_option(lua_State* L, int index, const char* key) {
  if (!push_option(L, index, key)) return false;
  if (!lua_isboolean(L, -1)) raise_type_error(L, -1, key, "a boolean");
  return lua_toboolean(L, -1);
}

int push_pairs(lua_State* L, int index) {
  int count = 0;
  for (lua_pushnil(L); lua_next(L, index); lua_pushvalue(L, -2)) {
    luaL_checkstack(L, LUA_MINSTACK, "the table is too large");
    ++count;
  }
  return count;
}

/* Hides the differences between the C APIs of Lua 5.4 and LuaJIT. */
#ifndef STANCE_LUA_COMPAT_H
#define STANCE_LUA_COMPAT_H

#include <lauxlib.h>
#include <lua.h>
#include <stdint.h>

#if LUA_VERSION_NUM == 501
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define lua_rawlen lua_objlen
#endif

/* LuaJIT's lua_Integer may have only 32 bits, and its numbers are doubles anyway. */
static inline void push_integer(lua_State* L, int64_t value) {
#if LUA_VERSION_NUM == 501
  lua_pushnumber(L, (lua_Number)value);
#else
  lua_pushinteger(L, (lua_Integer)value);
#endif
}

static inline void set_functions(lua_State* L, const luaL_Reg* functions) {
#if LUA_VERSION_NUM == 501
  luaL_register(L, NULL, functions);
#else
  luaL_setfuncs(L, functions, 0);
#endif
}

#endif

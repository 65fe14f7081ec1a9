/* Puts the module together for `require "stance"`. */
#include <string.h>

#include "objects.h"

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

void* new_object(lua_State* L, size_t size, const char* type) {
  void* object = memset(lua_newuserdata(L, size), 0, size);
  luaL_getmetatable(L, type);
  lua_setmetatable(L, -2);
  return object;
}

void* test_object(lua_State* L, int index, const char* type) {
  void* object = lua_touserdata(L, index);
  if (!object || !lua_getmetatable(L, index)) return NULL;
  luaL_getmetatable(L, type);
  const bool matches = lua_rawequal(L, -1, -2);
  lua_pop(L, 2);
  return matches ? object : NULL;
}

/* `methods` is null, or a list that ends with a null. */
static void define_type(lua_State* L, const char* type, const luaL_Reg* metamethods, const luaL_Reg* const* methods) {
  luaL_newmetatable(L, type);
  set_functions(L, metamethods);
  /* getmetatable gives the type's name, which lets a script tell the types apart and keeps it away from __gc. */
  lua_pushstring(L, type);
  lua_setfield(L, -2, "__metatable");
  if (methods) {
    lua_newtable(L);
    for (; *methods; ++methods) set_functions(L, *methods);
    lua_setfield(L, -2, "__index");
  }
  lua_pop(L, 1);
}

EXPORT int luaopen_stance(lua_State* L) {
  static const luaL_Reg* const agent[] = {agent_methods, agent_mail_methods, NULL};
  static const luaL_Reg* const sheets[] = {sheets_methods, NULL};
  static const luaL_Reg* const snapshot[] = {snapshot_methods, NULL};
  static const luaL_Reg* const world[] = {
      world_methods,        world_agent_methods, world_callback_methods,
      world_column_methods, world_mail_methods,  world_record_methods,
      world_save_methods,   world_trace_methods, NULL,
  };
  define_type(L, AGENT_TYPE, agent_metamethods, agent);
  define_type(L, COLUMN_TYPE, column_metamethods, NULL);
  define_type(L, ERROR_TYPE, error_metamethods, NULL);
  define_type(L, SHEETS_TYPE, sheets_metamethods, sheets);
  define_type(L, SNAPSHOT_TYPE, snapshot_metamethods, snapshot);
  define_type(L, WORLD_TYPE, world_metamethods, world);

  lua_newtable(L);
  set_functions(L, sheets_functions);
  set_functions(L, world_functions);
  lua_pushstring(L, stance_version());
  lua_setfield(L, -2, "version");
  lua_pushlightuserdata(L, NULL);
  lua_setfield(L, -2, "none");
  return 1;
}

/* Records a trace for `stance view`. */
#include "arguments.h"
#include "call.h"

/* Reads the list of names on top of the stack. What the result points to is left there. */
static const char* const* to_names(lua_State* L, uint32_t* count) {
  if (!lua_istable(L, -1)) raise_type_error(L, -1, "follow", "a list of names");
  const int list = lua_gettop(L);
  const int length = (int)lua_rawlen(L, list);
  const char** names = lua_newuserdata(L, (size_t)length * sizeof(const char*));
  for (int i = 0; i < length; ++i) {
    luaL_checkstack(L, LUA_MINSTACK, "too many names");
    lua_rawgeti(L, list, i + 1);
    names[i] = to_text(L, -1, "a name to follow");
  }
  *count = (uint32_t)length;
  return names;
}

static int world_start_trace(lua_State* L) {
  static const char* const keys[] = {"follow", "title", NULL};
  World* world = check_world(L, 1);
  check_options(L, 2, keys);
  stance_trace_options options = {.size = sizeof options};
  options.title = text_option(L, 2, "title");
  if (push_option(L, 2, "follow")) options.follow = to_names(L, &options.follow_count);
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_trace_start(world->handle, &options));
  return 0;
}

static int world_trace_json(lua_State* L) {
  World* world = check_world(L, 1);
  const char* json = NULL;
  Call call;
  call_begin(&call, L, world);
  call_finish_with_text(&call, stance_trace_json(world->handle, &json), &json);
  return 1;
}

static int world_stop_trace(lua_State* L) {
  World* world = check_world(L, 1);
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_trace_stop(world->handle));
  return 0;
}

const luaL_Reg world_trace_methods[] = {
    {"start_trace", world_start_trace},
    {"trace_json", world_trace_json},
    {"stop_trace", world_stop_trace},
    {NULL, NULL},
};

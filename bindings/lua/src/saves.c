/* Snapshots, saves, hashes and reloading. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "arguments.h"
#include "call.h"

static stance_snapshot check_snapshot(lua_State* L, int index) {
  const stance_snapshot* snapshot = luaL_checkudata(L, index, SNAPSHOT_TYPE);
  if (!*snapshot) raise_error(L, STANCE_ERROR_HANDLE, "the snapshot is closed");
  return *snapshot;
}

static int snapshot_close(lua_State* L) {
  stance_snapshot* snapshot = luaL_checkudata(L, 1, SNAPSHOT_TYPE);
  if (*snapshot) stance_snapshot_destroy(*snapshot);
  *snapshot = NULL;
  return 0;
}

static int world_snapshot(lua_State* L) {
  World* world = check_world(L, 1);
  lua_settop(L, 2);
  Call call;
  if (lua_isnil(L, 2)) {
    stance_snapshot* snapshot = new_object(L, sizeof(stance_snapshot), SNAPSHOT_TYPE);
    call_begin(&call, L, world);
    call_finish(&call, stance_snapshot_create(world->handle, snapshot));
  } else {
    const stance_snapshot snapshot = check_snapshot(L, 2);
    call_begin(&call, L, world);
    call_finish(&call, stance_snapshot_take(world->handle, snapshot));
  }
  return 1;
}

static int restore_snapshot(lua_State* L, World* world) {
  const stance_snapshot snapshot = check_snapshot(L, 2);
  luaL_argcheck(L, lua_isnoneornil(L, 3), 3, "a snapshot has its own sheets");
  Call call;
  call_begin_moving(&call, L, world);
  call_finish(&call, stance_snapshot_restore(world->handle, snapshot));
  lua_newtable(L);
  return 1;
}

static int world_save(lua_State* L) {
  World* world = check_world(L, 1);
  const void* bytes = NULL;
  size_t size = 0;
  Call call;
  call_begin(&call, L, world);
  call_end(&call, stance_world_save(world->handle, &bytes, &size));
  lua_pushlstring(L, call_copy(&call, bytes, size), size);
  call_report(&call);
  return 1;
}

static void push_lines(lua_State* L, const char* text) {
  lua_newtable(L);
  for (int number = 1; *text; ++number) {
    const size_t length = strcspn(text, "\n");
    lua_pushlstring(L, text, length);
    lua_rawseti(L, -2, number);
    text += text[length] ? length + 1 : length;
  }
}

static int world_restore(lua_State* L) {
  World* world = check_world(L, 1);
  if (lua_type(L, 2) == LUA_TUSERDATA) return restore_snapshot(L, world);
  luaL_checktype(L, 2, LUA_TSTRING);
  size_t size = 0;
  const char* bytes = lua_tolstring(L, 2, &size);
  const stance_sheets sheets = lua_isnoneornil(L, 3) ? NULL : check_sheets(L, 3);
  const char* changes = NULL;
  Call call;
  call_begin_moving(&call, L, world);
  call_end(&call, stance_world_restore(world->handle, bytes, size, sheets, &changes));
  push_lines(L, call_copy_text(&call, changes));
  call_report(&call);
  return 1;
}

static int world_reload(lua_State* L) {
  static const char* const keys[] = {"run_exits", "spawn_new_rows", NULL};
  World* world = check_world(L, 1);
  const stance_sheets sheets = check_sheets(L, 2);
  check_options(L, 3, keys);
  stance_reload_options options = {.size = sizeof options};
  options.run_exits = boolean_option(L, 3, "run_exits");
  options.spawn_new_rows = boolean_option(L, 3, "spawn_new_rows");
  const char* changes = NULL;
  Call call;
  call_begin_moving(&call, L, world);
  call_end(&call, stance_world_reload(world->handle, sheets, &options, &changes));
  push_lines(L, call_copy_text(&call, changes));
  call_report(&call);
  return 1;
}

/* LuaJIT's numbers cannot hold 64 bits, so a hash is text in both Luas. */
static int world_hash(lua_State* L) {
  World* world = check_world(L, 1);
  uint64_t hash = 0;
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_world_hash(world->handle, &hash));
  char digits[sizeof "0123456789abcdef"];
  snprintf(digits, sizeof digits, "%016" PRIx64, hash);
  lua_pushstring(L, digits);
  return 1;
}

const luaL_Reg snapshot_metamethods[] = {{"__gc", snapshot_close}, {"__close", snapshot_close}, {NULL, NULL}};
const luaL_Reg snapshot_methods[] = {{"close", snapshot_close}, {NULL, NULL}};
const luaL_Reg world_save_methods[] = {
    {"snapshot", world_snapshot}, {"save", world_save}, {"restore", world_restore},
    {"reload", world_reload},     {"hash", world_hash}, {NULL, NULL},
};

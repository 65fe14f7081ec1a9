/* Makes, steps and closes a world, and reads and sets its shared variables. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "values.h"

World* check_world(lua_State* L, int index) {
  World* world = luaL_checkudata(L, index, WORLD_TYPE);
  if (!world->handle) raise_error(L, STANCE_ERROR_HANDLE, "the world is closed");
  return world;
}

static bool parse_seed(const char* text, uint64_t* seed) {
  const bool is_hex = strncmp(text, "0x", 2) == 0;
  const char* digits = is_hex ? text + 2 : text;
  if (!*digits || digits[strspn(digits, is_hex ? "0123456789abcdefABCDEF" : "0123456789")]) return false;
  errno = 0;
  *seed = strtoull(digits, NULL, is_hex ? 16 : 10);
  return errno == 0;
}

static uint64_t seed_option(lua_State* L, int index) {
  /* A larger double may already have been rounded. */
  const double greatest_exact = 9007199254740991.0;
  uint64_t seed = 0;
  if (!push_option(L, index, "seed")) return 0;
#if LUA_VERSION_NUM >= 503
  if (lua_isinteger(L, -1) && lua_tointeger(L, -1) >= 0) return (uint64_t)lua_tointeger(L, -1);
#endif
  if (is_whole(L, -1, 0, greatest_exact)) return (uint64_t)lua_tonumber(L, -1);
  if (lua_type(L, -1) != LUA_TSTRING || !parse_seed(to_text(L, -1, "seed"), &seed)) {
    luaL_error(L, "seed must be a whole number from 0 to 2^53 - 1, or the digits of one up to 2^64 - 1 in a string");
  }
  return seed;
}

/* The new object goes to index 1, where the slots are looked for. */
static World* insert_world(lua_State* L) {
  World* world = new_object(L, sizeof(World), WORLD_TYPE);
  lua_createtable(L, SLOT_FORMULA_RESULT, 0);
  lua_setuservalue(L, -2);
  lua_insert(L, 1);
  lua_newtable(L);
  pop_into_slot(L, SLOT_WARNINGS);
  lua_pushvalue(L, 1);
  pop_into_slot(L, SLOT_WORLD);
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  lua_pushliteral(L, "v");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  pop_into_slot(L, SLOT_AGENTS);
  lua_newtable(L);
  pop_into_slot(L, SLOT_CALLBACKS);
  lua_pushcfunction(L, dispatch_callback);
  pop_into_slot(L, SLOT_DISPATCHER);
  return world;
}

static int new_world(lua_State* L) {
  static const char* const keys[] = {"rate", "seed", "max_agents", "max_letters", "max_records", NULL};
  check_options(L, 1, keys);
  stance_world_options options = {.size = sizeof options};
  options.rate = number_option(L, 1, "rate");
  /* The C API would take a rate of 0 for the default. */
  if (options.rate == 0 && push_option(L, 1, "rate")) raise_type_error(L, -1, "rate", "above 0");
  options.seed = seed_option(L, 1);
  options.max_agents = limit_option(L, 1, "max_agents");
  options.max_letters = limit_option(L, 1, "max_letters");
  options.max_records = limit_option(L, 1, "max_records");
  World* world = insert_world(L);
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_world_create(&options, &world->handle));
  lua_settop(L, 1);
  return 1;
}

static int world_close(lua_State* L) {
  World* world = luaL_checkudata(L, 1, WORLD_TYPE);
  if (!world->handle) return 0;
  Call call;
  call_begin_moving(&call, L, world);
  const stance_result result = stance_world_destroy(world->handle);
  if (result == STANCE_OK) world->handle = NULL;
  call_finish(&call, result);
  lua_pushnil(L);
  pop_into_slot(L, SLOT_CALLBACKS);
  return 0;
}

/* Another finalizer may still hold the world, and must then find it closed. */
static int world_gc(lua_State* L) {
  World* world = luaL_checkudata(L, 1, WORLD_TYPE);
  if (world->handle) stance_world_destroy(world->handle);
  world->handle = NULL;
  ++world->generation;
  return 0;
}

static int world_load(lua_State* L) {
  World* world = check_world(L, 1);
  const stance_sheets sheets = check_sheets(L, 2);
  Call call;
  call_begin_moving(&call, L, world);
  call_finish(&call, stance_world_load(world->handle, sheets));
  return 0;
}

static int world_step(lua_State* L) {
  World* world = check_world(L, 1);
  Call call;
  call_begin_moving(&call, L, world);
  call_finish(&call, stance_world_step(world->handle));
  return 0;
}

static void set_integer(lua_State* L, const char* key, int64_t value) {
  push_integer(L, value);
  lua_setfield(L, -2, key);
}

static int world_info(lua_State* L) {
  World* world = check_world(L, 1);
  const stance_world_info* given = NULL;
  Call call;
  call_begin(&call, L, world);
  call_end(&call, stance_world_get_info(world->handle, &given));
  const stance_world_info info = given ? *given : (stance_world_info){0};
  call_report(&call);

  char seed[sizeof "18446744073709551615"];
  snprintf(seed, sizeof seed, "%" PRIu64, info.seed);
  lua_createtable(L, 0, 7);
  lua_pushstring(L, seed);
  lua_setfield(L, -2, "seed");
  lua_pushnumber(L, info.rate);
  lua_setfield(L, -2, "rate");
  lua_pushboolean(L, info.halted);
  lua_setfield(L, -2, "halted");
  set_integer(L, "tick", info.tick);
  set_integer(L, "pending_letters", (int64_t)info.pending_letters);
  set_integer(L, "delivered_letters", (int64_t)info.delivered_letters);
  set_integer(L, "undeliverable_letters", (int64_t)info.undeliverable_letters);
  return 1;
}

static int world_warnings(lua_State* L) {
  luaL_checkudata(L, 1, WORLD_TYPE);
  return take_warnings(L);
}

static int world_get(lua_State* L) {
  World* world = check_world(L, 1);
  const char* name = check_text(L, 2);
  stance_value value = {0};
  Call call;
  call_begin(&call, L, world);
  call_end(&call, stance_shared_get(world->handle, name, &value));
  push_value(L, world, call_copy_values(&call, &value, 1));
  call_report(&call);
  return 1;
}

static int world_set(lua_State* L) {
  World* world = check_world(L, 1);
  const char* name = check_text(L, 2);
  luaL_checkany(L, 3);
  const stance_value value = to_value(L, 3, world, name);
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_shared_set(world->handle, name, &value));
  return 0;
}

static int world_variables(lua_State* L) {
  World* world = check_world(L, 1);
  const stance_value* values = NULL;
  uint32_t count = 0;
  Call call;
  call_begin(&call, L, world);
  call_end(&call, stance_shared_variables(world->handle, &values, &count));
  push_fields(L, world, call_copy_values(&call, values, count), count);
  call_report(&call);
  return 1;
}

const luaL_Reg world_functions[] = {{"new_world", new_world}, {NULL, NULL}};
const luaL_Reg world_metamethods[] = {{"__gc", world_gc}, {"__close", world_close}, {NULL, NULL}};
const luaL_Reg world_methods[] = {
    {"close", world_close},         {"load", world_load},         {"step", world_step},
    {"info", world_info},           {"get", world_get},           {"set", world_set},
    {"variables", world_variables}, {"warnings", world_warnings}, {NULL, NULL},
};

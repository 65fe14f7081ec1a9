/* The userdata that several files use. */
#ifndef STANCE_LUA_OBJECTS_H
#define STANCE_LUA_OBJECTS_H

#include <stance/stance.h>

#include "compat.h"

#define AGENT_TYPE "stance.Agent"
#define COLUMN_TYPE "stance.Column"
#define ERROR_TYPE "stance.Error"
#define SHEETS_TYPE "stance.Sheets"
#define SNAPSHOT_TYPE "stance.Snapshot"
#define WORLD_TYPE "stance.World"

typedef struct World {
  stance_world handle; /* It is null once the world is closed. */
  struct Call* call;   /* The innermost call that is inside the engine, or null. */
  uint64_t generation; /* It goes up whenever the engine's columns may have moved. */
} World;

typedef struct Agent {
  World* world;
  stance_agent id;
} Agent;

/* A world, its agents and its columns have one table as their user value, with these slots. Nothing of a world is in
 * the registry, so the collector can free a world whose callbacks refer to it. Sheets have only the first slot. */
typedef enum Slot {
  SLOT_WARNINGS = 1,
  SLOT_WORLD,
  SLOT_AGENTS, /* A weak table from ids to agents, so that one agent is always the same object. */
  SLOT_CALLBACKS,
  SLOT_DISPATCHER,
  SLOT_FORMULA_RESULT
} Slot;

/* These two use the table of the method's `self`, which is at index 1. Neither allocates. */
static inline void push_slot(lua_State* L, Slot slot) {
  lua_getuservalue(L, 1);
  lua_rawgeti(L, -1, (int)slot);
  lua_remove(L, -2);
}

static inline void pop_into_slot(lua_State* L, Slot slot) {
  lua_getuservalue(L, 1);
  lua_insert(L, -2);
  lua_rawseti(L, -2, (int)slot);
  lua_pop(L, 1);
}

/* Each of these raises an error unless the value has its type, and has not been closed. */
World* check_world(lua_State* L, int index);
const Agent* check_agent(lua_State* L, int index);
stance_sheets check_sheets(lua_State* L, int index);

/* Pushes the object of an agent of `self`'s world, or nil for 0. */
void push_agent(lua_State* L, World* world, stance_agent id);
/* Returns the id of the agent at `index`, which must be in `world`. Nil and stance.none give 0. */
stance_agent to_agent_id(lua_State* L, int index, const World* world);

/* Pushes a userdata that is filled with zeros. */
void* new_object(lua_State* L, size_t size, const char* type);
/* Returns null if the value has another type. */
void* test_object(lua_State* L, int index, const char* type);

/* Runs the Lua function of a callback. Only callbacks.c calls it. */
int dispatch_callback(lua_State* L);

/* The parts of the module, which module.c puts together. */
extern const luaL_Reg agent_metamethods[], agent_methods[];
extern const luaL_Reg column_metamethods[];
extern const luaL_Reg error_metamethods[];
extern const luaL_Reg sheets_functions[], sheets_metamethods[], sheets_methods[];
extern const luaL_Reg snapshot_metamethods[], snapshot_methods[];
extern const luaL_Reg world_functions[], world_metamethods[], world_methods[];
extern const luaL_Reg world_agent_methods[], world_callback_methods[], world_column_methods[], world_mail_methods[],
    world_record_methods[], world_save_methods[], world_trace_methods[];
extern const luaL_Reg agent_mail_methods[];

#endif

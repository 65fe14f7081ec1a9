/* Converts between Lua's values and the engine's. `self`, at index 1, must belong to `world`. */
#ifndef STANCE_LUA_VALUES_H
#define STANCE_LUA_VALUES_H

#include "call.h"

/* A text in the result lives as long as the Lua string does. */
stance_value to_value(lua_State* L, int index, const World* world, const char* what);
/* Converts a table of named values. What the result points to is left on the stack. */
const stance_value* to_fields(lua_State* L, int index, const World* world, uint32_t* count);

void push_value(lua_State* L, World* world, const stance_value* value);
/* Pushes named values as one table. */
void push_fields(lua_State* L, World* world, const stance_value* values, uint32_t count);
/* Pushes what a letter carries: nil, its one value, or a table of its fields. */
void push_payload(lua_State* L, World* world, const stance_value* values, uint32_t count);

/* Copies values with their texts, for the reason that call.h gives. */
const stance_value* call_copy_values(Call* call, const stance_value* values, uint32_t count);

#endif

/* Checks of arguments and options. They convert nothing: a number is no text, and a text is no number. */
#ifndef STANCE_LUA_ARGUMENTS_H
#define STANCE_LUA_ARGUMENTS_H

#include <stdbool.h>

#include "compat.h"

/* The engine's texts end at the first zero, so a string that holds one is refused. */
const char* check_text(lua_State* L, int index);
double check_number(lua_State* L, int index);
uint32_t check_uint32(lua_State* L, int index, uint32_t least);

/* These three are for a value that is not an argument itself. `what` names it in the error. */
const char* to_text(lua_State* L, int index, const char* what);
bool is_whole(lua_State* L, int index, double least, double greatest);
int raise_type_error(lua_State* L, int index, const char* what, const char* expected);

/* The argument must be nil or a table with only these keys. The list ends with a null. The stack is cut off after the
 * argument, so it must be the last. */
void check_options(lua_State* L, int index, const char* const* keys);
/* Pushes the option and returns true, or pushes nothing if it is nil. Leave it there, so that its text stays alive. */
bool push_option(lua_State* L, int index, const char* key);

/* Each of these returns zero for an option that is left out, which the C API takes for its default. */
const char* text_option(lua_State* L, int index, const char* key);
double number_option(lua_State* L, int index, const char* key);
uint32_t limit_option(lua_State* L, int index, const char* key);
bool boolean_option(lua_State* L, int index, const char* key);

/* Pushes each key of a table and then its value, where they stay alive whatever becomes of the table. Returns the
 * number of pairs. */
int push_pairs(lua_State* L, int index);

#endif

/* One call of the C API, with its diagnostics and the errors of its callbacks.
 *
 * Between call_begin and call_end, use nothing that can raise a Lua error, so check all arguments first.
 *
 * Whenever Lua allocates, it may run a finalizer. A finalizer may call the engine, and that ends the life of the texts
 * and arrays that the engine gave out. So copy them with call_copy before anything is pushed. */
#ifndef STANCE_LUA_CALL_H
#define STANCE_LUA_CALL_H

#include "objects.h"

typedef struct Call {
  lua_State* L; /* Callbacks run on this thread, which may be a coroutine. */
  World* world; /* It is null in a call about sheets. */
  struct Call* outer;
  const struct Invocation* invocation; /* The callback that is about to run. */
  int failure;                         /* The stack index of the first callback's error, or 0. */
  bool moves_columns;
  stance_result result;
  const char* text;
  stance_diagnostic* diagnostics;
  uint32_t diagnostic_count;
  struct Copy* copies;
} Call;

void call_begin(Call* call, lua_State* L, World* world);
/* The same, for a call after which the world's columns are stale. */
void call_begin_moving(Call* call, lua_State* L, World* world);
void call_end(Call* call, stance_result result);
/* Frees the copies and keeps the warnings for `self`. Then it raises the call's error, if it has one. */
void call_report(Call* call);
/* Is call_end and call_report in one, for a call that gives out no text and no array. */
void call_finish(Call* call, stance_result result);

/* A copy lives until call_report. If Lua raises an error of its own before then, such as for memory, the copy leaks. */
void* call_copy(Call* call, const void* bytes, size_t size);
/* A null becomes an empty text. */
const char* call_copy_text(Call* call, const char* text);
/* Is call_end and call_report for a call whose one result is `*text`, which it pushes. */
void call_finish_with_text(Call* call, stance_result result, const char* const* text);

/* Pushes the call's diagnostics as a list. */
void push_diagnostics(const Call* call);
/* Raises a stance.Error that has no diagnostics. */
int raise_error(lua_State* L, stance_result result, const char* message);
/* Returns and forgets the warnings of `self`. */
int take_warnings(lua_State* L);

#endif

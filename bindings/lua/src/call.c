#include "call.h"

#include <stdlib.h>
#include <string.h>

/* A game that never asks for its warnings must not run out of memory. */
enum { MAX_WARNINGS = 1000 };
/* A callback needs this many stack slots before its protected call has begun. */
enum { CALLBACK_SLOTS = 8 };

typedef struct Copy {
  struct Copy* next;
  double bytes[]; /* The type gives the alignment. */
} Copy;

static void free_copies(Call* call) {
  while (call->copies) {
    Copy* next = call->copies->next;
    free(call->copies);
    call->copies = next;
  }
}

void* call_copy(Call* call, const void* bytes, size_t size) {
  Copy* copy = malloc(sizeof(Copy) + size);
  if (!copy) {
    free_copies(call);
    raise_error(call->L, STANCE_ERROR_MEMORY, "not enough memory");
    return NULL;
  }
  copy->next = call->copies;
  call->copies = copy;
  if (bytes) memcpy(copy->bytes, bytes, size);
  return copy->bytes;
}

const char* call_copy_text(Call* call, const char* text) {
  return text && *text ? call_copy(call, text, strlen(text) + 1) : "";
}

void call_begin(Call* call, lua_State* L, World* world) {
  luaL_checkstack(L, LUA_MINSTACK + CALLBACK_SLOTS, NULL);
  *call = (Call){.L = L, .world = world};
  if (world) {
    call->outer = world->call;
    world->call = call;
  }
}

void call_begin_moving(Call* call, lua_State* L, World* world) {
  call_begin(call, L, world);
  call->moves_columns = true;
  ++world->generation;
}

void call_end(Call* call, stance_result result) {
  if (call->world) call->world->call = call->outer;
  if (call->moves_columns) ++call->world->generation;
  call->result = result;
  call->diagnostic_count = stance_diagnostic_count();
  call->text = result == STANCE_OK ? "" : call_copy_text(call, stance_error_text());
  if (call->diagnostic_count == 0) return;
  call->diagnostics = call_copy(call, NULL, call->diagnostic_count * sizeof(stance_diagnostic));
  for (uint32_t i = 0; i < call->diagnostic_count; ++i) {
    stance_diagnostic* copy = &call->diagnostics[i];
    *copy = *stance_diagnostic_at(i);
    copy->file = call_copy_text(call, copy->file);
    copy->cell = call_copy_text(call, copy->cell);
    copy->message = call_copy_text(call, copy->message);
    copy->text = call_copy_text(call, copy->text);
  }
}

static void set_text(lua_State* L, const char* key, const char* text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, key);
}

static void push_diagnostic(lua_State* L, const stance_diagnostic* diagnostic) {
  lua_createtable(L, 0, 7);
  set_text(L, "severity", diagnostic->is_error ? "error" : "warning");
  set_text(L, "file", diagnostic->file);
  set_text(L, "cell", diagnostic->cell);
  set_text(L, "message", diagnostic->message);
  set_text(L, "text", diagnostic->text);
  push_integer(L, (int64_t)diagnostic->offset + 1);
  lua_setfield(L, -2, "first");
  push_integer(L, (int64_t)diagnostic->offset + diagnostic->length);
  lua_setfield(L, -2, "last");
}

void push_diagnostics(const Call* call) {
  lua_newtable(call->L);
  for (uint32_t i = 0; i < call->diagnostic_count; ++i) {
    push_diagnostic(call->L, &call->diagnostics[i]);
    lua_rawseti(call->L, -2, (int)i + 1);
  }
}

/* A callback's error is raised unchanged, so it cannot carry the engine's own errors. They join the warnings. */
static void keep_warnings(const Call* call) {
  lua_State* L = call->L;
  push_slot(L, SLOT_WARNINGS);
  for (uint32_t i = 0; i < call->diagnostic_count && lua_rawlen(L, -1) < MAX_WARNINGS; ++i) {
    if (call->diagnostics[i].is_error && !call->failure) continue;
    push_diagnostic(L, &call->diagnostics[i]);
    lua_rawseti(L, -2, (int)lua_rawlen(L, -2) + 1);
  }
  lua_pop(L, 1);
}

int take_warnings(lua_State* L) {
  push_slot(L, SLOT_WARNINGS);
  lua_newtable(L);
  pop_into_slot(L, SLOT_WARNINGS);
  return 1;
}

static const char* code_of(stance_result result) {
  switch (result) {
    case STANCE_ERROR_HANDLE: return "handle";
    case STANCE_ERROR_ARGUMENT: return "argument";
    case STANCE_ERROR_NOT_ALLOWED: return "not_allowed";
    case STANCE_ERROR_DATA: return "data";
    case STANCE_ERROR_RUN: return "run";
    case STANCE_ERROR_CALLBACK: return "callback";
    case STANCE_ERROR_MEMORY: return "memory";
    default: return "unknown";
  }
}

/* The C API starts a message about misuse with "error:", and often with the name of a C function. */
static const char* without_prefix(const char* text) {
  if (strncmp(text, "error: ", strlen("error: ")) != 0) return text;
  text += strlen("error: ");
  const char* end = strncmp(text, "stance_", strlen("stance_")) == 0 ? strstr(text, ": ") : NULL;
  return end ? end + 2 : text;
}

static void push_error(const Call* call) {
  lua_State* L = call->L;
  lua_createtable(L, 0, 3);
  set_text(L, "code", code_of(call->result));
  /* A mistake in a sheet names its cell. Any other names the line of Lua that made it. */
  const char* text = call->text;
  if (call->result == STANCE_ERROR_DATA || call->result == STANCE_ERROR_RUN) {
    lua_pushliteral(L, "");
  } else {
    luaL_where(L, 1);
    text = without_prefix(text);
  }
  size_t length = strlen(text);
  while (length > 0 && text[length - 1] == '\n') --length;
  lua_pushlstring(L, text, length);
  lua_concat(L, 2);
  lua_setfield(L, -2, "message");
  push_diagnostics(call);
  lua_setfield(L, -2, "diagnostics");
  luaL_getmetatable(L, ERROR_TYPE);
  lua_setmetatable(L, -2);
}

int raise_error(lua_State* L, stance_result result, const char* message) {
  const Call call = {.L = L, .result = result, .text = message};
  push_error(&call);
  return lua_error(L);
}

void call_report(Call* call) {
  const bool failed = call->failure || call->result != STANCE_OK;
  if (call->diagnostic_count > 0) keep_warnings(call);
  if (call->failure) {
    lua_pushvalue(call->L, call->failure);
  } else if (failed) {
    push_error(call);
  }
  free_copies(call);
  if (failed) lua_error(call->L);
}

void call_finish(Call* call, stance_result result) {
  call_end(call, result);
  call_report(call);
}

void call_finish_with_text(Call* call, stance_result result, const char* const* text) {
  call_end(call, result);
  lua_pushstring(call->L, call_copy_text(call, *text));
  call_report(call);
}

static int error_tostring(lua_State* L) {
  lua_getfield(L, 1, "message");
  return 1;
}

/* Much Lua code takes every error for a string, and joins it to another. */
static int error_concat(lua_State* L) {
  for (int i = 1; i <= 2; ++i) {
    if (!luaL_callmeta(L, i, "__tostring")) lua_pushvalue(L, i);
  }
  lua_concat(L, 2);
  return 1;
}

const luaL_Reg error_metamethods[] = {{"__tostring", error_tostring}, {"__concat", error_concat}, {NULL, NULL}};

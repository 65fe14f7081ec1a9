/* Binds Lua functions to calls, formulas and states, and runs them so that no Lua error crosses the engine. */
#include "arguments.h"
#include "values.h"

/* The engine holds a pointer to this userdata. It is in SLOT_CALLBACKS at `index`, and its function comes next. */
typedef struct Binding {
  World* world;
  int index;
} Binding;

typedef struct Invocation {
  const Binding* binding;
  const stance_record* record;
  stance_value* result;
} Invocation;

/* Returns how many values it has pushed. */
static int push_arguments(lua_State* L, World* world, const stance_record* record) {
  luaL_checkstack(L, (int)record->value_count + LUA_MINSTACK, "too many arguments");
  push_agent(L, world, record->agent);
  if (record->kind == STANCE_RECEIVE) {
    lua_pushstring(L, record->name);
    push_payload(L, world, record->values, record->value_count);
    push_agent(L, world, record->other);
    return 4;
  }
  for (uint32_t i = 0; i < record->value_count; ++i) push_value(L, world, &record->values[i]);
  return 1 + (int)record->value_count;
}

int dispatch_callback(lua_State* L) {
  World* world = check_world(L, 1);
  /* Only the debug library can reach this function at another time. */
  if (!world->call || !world->call->invocation) return luaL_error(L, "no callback is due");
  const Invocation* invocation = world->call->invocation;
  push_slot(L, SLOT_CALLBACKS);
  lua_rawgeti(L, -1, invocation->binding->index + 1);
  lua_call(L, push_arguments(L, world, invocation->record), 1);
  if (invocation->record->kind == STANCE_RECEIVE) {
    *invocation->result = (stance_value){.type = STANCE_BOOL, .number = lua_toboolean(L, -1)};
  } else if (invocation->record->kind == STANCE_FORMULA) {
    *invocation->result = to_value(L, -1, world, "the result of a formula");
    /* The engine reads a text after this function has returned. */
    pop_into_slot(L, SLOT_FORMULA_RESULT);
  }
  return 0;
}

/* The engine calls this function. Outside its lua_pcall, nothing allocates, so nothing can raise an error. */
static stance_result run_callback(void* context, const stance_record* record, stance_value* result) {
  const Invocation invocation = {context, record, result};
  World* world = invocation.binding->world;
  Call* call = world->call;
  if (!call) return STANCE_ERROR_CALLBACK;
  lua_State* L = call->L;
  push_slot(L, SLOT_DISPATCHER);
  push_slot(L, SLOT_WORLD);
  call->invocation = &invocation;
  const int status = lua_pcall(L, 1, 0, 0);
  call->invocation = NULL;
  ++world->generation;
  if (status == 0) return STANCE_OK;
  /* The first error waits on the stack until call_report raises it. */
  if (call->failure) {
    lua_pop(L, 1);
  } else {
    call->failure = lua_gettop(L);
  }
  return STANCE_ERROR_CALLBACK;
}

static Binding* new_binding(lua_State* L, World* world, int function) {
  Binding* binding = lua_newuserdata(L, sizeof(Binding));
  check_world(L, 1); /* That allocation may have run a finalizer that closed the world. */
  push_slot(L, SLOT_CALLBACKS);
  *binding = (Binding){world, (int)lua_rawlen(L, -1) + 1};
  lua_insert(L, -2);
  lua_rawseti(L, -2, binding->index);
  lua_pushvalue(L, function);
  lua_rawseti(L, -2, binding->index + 1);
  lua_pop(L, 1);
  return binding;
}

static int bind_by_name(lua_State* L, stance_result (*bind)(stance_world, const char*, stance_callback, void*)) {
  World* world = check_world(L, 1);
  const char* name = check_text(L, 2);
  luaL_checktype(L, 3, LUA_TFUNCTION);
  Binding* binding = new_binding(L, world, 3);
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, bind(world->handle, name, run_callback, binding));
  return 0;
}

static int world_bind_call(lua_State* L) { return bind_by_name(L, stance_bind_call); }
static int world_bind_formula(lua_State* L) { return bind_by_name(L, stance_bind_formula); }

static int world_bind_state(lua_State* L) {
  enum { HOOK_COUNT = 4 };
  static const char* const keys[HOOK_COUNT + 1] = {"enter", "update", "exit", "receive", NULL};
  static const stance_record_kind kinds[HOOK_COUNT] = {STANCE_ENTER, STANCE_UPDATE, STANCE_EXIT, STANCE_RECEIVE};
  World* world = check_world(L, 1);
  const char* chart = check_text(L, 2);
  const char* state = check_text(L, 3);
  luaL_checktype(L, 4, LUA_TTABLE);
  check_options(L, 4, keys);
  /* All hooks are checked before any is bound. */
  int functions[HOOK_COUNT] = {0};
  for (int i = 0; i < HOOK_COUNT; ++i) {
    if (!push_option(L, 4, keys[i])) continue;
    if (!lua_isfunction(L, -1)) raise_type_error(L, -1, keys[i], "a function");
    functions[i] = lua_gettop(L);
  }
  for (int i = 0; i < HOOK_COUNT; ++i) {
    if (!functions[i]) continue;
    Binding* binding = new_binding(L, world, functions[i]);
    Call call;
    call_begin(&call, L, world);
    call_finish(&call, stance_bind_hook(world->handle, chart, state, kinds[i], run_callback, binding));
  }
  return 0;
}

const luaL_Reg world_callback_methods[] = {
    {"bind_call", world_bind_call},
    {"bind_formula", world_bind_formula},
    {"bind_state", world_bind_state},
    {NULL, NULL},
};

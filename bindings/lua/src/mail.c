/* Sends, cancels and delivers letters. */
#include "arguments.h"
#include "values.h"

/* Reads the two arguments that end each `send`: a value or a table of fields at `index`, and then the options. */
static stance_send_options check_letter(lua_State* L, int index, const World* world, stance_value* only_value) {
  static const char* const keys[] = {"after", "from", NULL};
  check_options(L, index + 1, keys);
  stance_send_options options = {.size = sizeof options};
  options.after = number_option(L, index + 1, "after");
  if (push_option(L, index + 1, "from")) options.from = to_agent_id(L, -1, world);
  if (lua_istable(L, index)) {
    options.values = to_fields(L, index, world, &options.value_count);
  } else if (!lua_isnil(L, index)) {
    *only_value = to_value(L, index, world, "the value");
    options.values = only_value;
    options.value_count = 1;
  }
  return options;
}

static int agent_send(lua_State* L) {
  const Agent* agent = check_agent(L, 1);
  const char* events = check_text(L, 2);
  stance_value value;
  const stance_send_options options = check_letter(L, 3, agent->world, &value);
  Call call;
  call_begin(&call, L, agent->world);
  call_finish(&call, stance_agent_send(agent->world->handle, agent->id, events, &options));
  return 0;
}

static int world_send(lua_State* L) {
  World* world = check_world(L, 1);
  const char* to = check_text(L, 2);
  const char* events = check_text(L, 3);
  stance_value value;
  const stance_send_options options = check_letter(L, 4, world, &value);
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_group_send(world->handle, to, events, &options));
  return 0;
}

static int world_cancel(lua_State* L) {
  World* world = check_world(L, 1);
  const char* events = check_text(L, 2);
  const stance_agent from = to_agent_id(L, 3, world);
  Call call;
  call_begin(&call, L, world);
  call_finish(&call, stance_world_cancel(world->handle, events, from));
  return 0;
}

static int world_deliver(lua_State* L) {
  World* world = check_world(L, 1);
  Call call;
  call_begin_moving(&call, L, world);
  call_finish(&call, stance_world_deliver(world->handle));
  return 0;
}

const luaL_Reg agent_mail_methods[] = {{"send", agent_send}, {NULL, NULL}};
const luaL_Reg world_mail_methods[] = {
    {"send", world_send},
    {"cancel", world_cancel},
    {"deliver", world_deliver},
    {NULL, NULL},
};

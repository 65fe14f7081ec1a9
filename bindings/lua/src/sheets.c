/* stance.read_sheets, stance.load_sheets and the methods of sheets. */
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "call.h"

stance_sheets check_sheets(lua_State* L, int index) {
  const stance_sheets* sheets = luaL_checkudata(L, index, SHEETS_TYPE);
  if (!*sheets) raise_error(L, STANCE_ERROR_HANDLE, "the sheets are closed");
  return *sheets;
}

/* The new object goes to index 1, where call_report looks for the owner of the warnings. */
static stance_sheets* insert_sheets(lua_State* L) {
  stance_sheets* sheets = new_object(L, sizeof(stance_sheets), SHEETS_TYPE);
  lua_newtable(L);
  lua_newtable(L);
  lua_rawseti(L, -2, SLOT_WARNINGS);
  lua_setuservalue(L, -2);
  lua_insert(L, 1);
  return sheets;
}

static int compare_names(const void* a, const void* b) {
  return strcmp(((const stance_file*)a)->name, ((const stance_file*)b)->name);
}

static int read_sheets(lua_State* L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 1);
  const int count = push_pairs(L, 1);
  stance_file* files = lua_newuserdata(L, (size_t)count * sizeof(stance_file));
  for (int i = 0; i < count; ++i) {
    const int key = 2 + 2 * i;
    files[i].name = to_text(L, key, "a file's name");
    if (lua_type(L, key + 1) != LUA_TSTRING) raise_type_error(L, key + 1, files[i].name, "a string");
    files[i].bytes = lua_tolstring(L, key + 1, &files[i].size);
  }
  /* A table's order changes from run to run, and the order of the diagnostics must not. */
  qsort(files, (size_t)count, sizeof(stance_file), compare_names);
  stance_sheets* sheets = insert_sheets(L);
  Call call;
  call_begin(&call, L, NULL);
  call_finish(&call, stance_sheets_read(files, (uint32_t)count, sheets));
  lua_settop(L, 1);
  return 1;
}

static int load_sheets(lua_State* L) {
  const char* path = check_text(L, 1);
  stance_sheets* sheets = insert_sheets(L);
  Call call;
  call_begin(&call, L, NULL);
  call_finish(&call, stance_sheets_load(path, sheets));
  lua_settop(L, 1);
  return 1;
}

/* Mistakes are what the caller has asked for, so they are returned and not raised. */
static int sheets_check(lua_State* L) {
  const stance_sheets sheets = check_sheets(L, 1);
  Call call;
  call_begin(&call, L, NULL);
  call_end(&call, stance_sheets_check(sheets));
  lua_pushboolean(L, call.result == STANCE_OK);
  push_diagnostics(&call);
  call.diagnostic_count = 0;
  if (call.result == STANCE_ERROR_DATA) call.result = STANCE_OK;
  call_report(&call);
  return 2;
}

static int sheets_warnings(lua_State* L) {
  luaL_checkudata(L, 1, SHEETS_TYPE);
  return take_warnings(L);
}

static int sheets_close(lua_State* L) {
  stance_sheets* sheets = luaL_checkudata(L, 1, SHEETS_TYPE);
  if (*sheets) stance_sheets_destroy(*sheets);
  *sheets = NULL;
  return 0;
}

const luaL_Reg sheets_functions[] = {{"read_sheets", read_sheets}, {"load_sheets", load_sheets}, {NULL, NULL}};
const luaL_Reg sheets_metamethods[] = {{"__gc", sheets_close}, {"__close", sheets_close}, {NULL, NULL}};
const luaL_Reg sheets_methods[] = {
    {"check", sheets_check},
    {"warnings", sheets_warnings},
    {"close", sheets_close},
    {NULL, NULL},
};

rockspec_format = "3.0"
package = "stance"
version = "0.2.0-1"

-- The engine is two folders up, so run `luarocks make` in this folder of a checkout.
source = { url = "file://." }

description = {
  summary = "An engine for the logic of game characters, written in spreadsheets",
  license = "MIT",
}

-- LuaJIT counts as Lua 5.1.
dependencies = { "lua >= 5.1, < 5.5" }

build = {
  type = "cmake",
  variables = {
    CMAKE_BUILD_TYPE = "Release",
    CMAKE_INSTALL_PREFIX = "$(LIBDIR)",
    LUA_INCDIR = "$(LUA_INCDIR)",
  },
  platforms = {
    windows = { variables = { LUA_LIBRARY = "$(LUA_LIBDIR)/$(LUALIB)" } },
  },
  install = { conf = { "../../LICENSE" } },
  copy_directories = { "types" },
}

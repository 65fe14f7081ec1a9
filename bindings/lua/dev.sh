# shellcheck shell=bash
# The commands of ./dev for the Lua binding. ./dev sources this file, and runs them from the top of the checkout.

lua_packages=(cmake g++ liblua5.4-dev libluajit-5.1-dev lua5.4 luajit ninja-build pkg-config)
lua_interpreters=(lua5.4 luajit)

# lua_need PROGRAM PACKAGE... installs the packages unless the program is on PATH.
lua_need() { command -v "$1" >/dev/null || install_missing "${@:2}"; }

lua_need_tools() {
  if ! pkg-config --exists "${lua_interpreters[@]}" 2>/dev/null ||
    ! type cmake ninja c++ "${lua_interpreters[@]}" &>/dev/null; then
    install_missing "${lua_packages[@]}"
  fi
}

# lua_headers INTERPRETER prints the folder that holds its lua.h.
lua_headers() {
  local flag _
  read -r flag _ < <(pkg-config --cflags-only-I "$1")
  echo "${flag#-I}"
}

# Sets lua_engine to the folder of the engine's static libraries, so that no module compiles the engine again.
lua_provide_engine() {
  if [[ -n ${STANCE_PREBUILT:-} ]]; then
    lua_engine=$(readlink -f "$STANCE_PREBUILT")
  else
    build release --target stance_c_portable stance_core || return
    lua_engine=$PWD/build/release/src
  fi
}

# lua_build_modules INTERPRETER... builds build/lua/INTERPRETER/stance.so for each.
lua_build_modules() {
  local lua
  lua_need_tools
  lua_provide_engine || return
  for lua in "$@"; do
    STANCE_PREBUILT=$lua_engine cmake -S bindings/lua -B "build/lua/$lua" -G Ninja --log-level=WARNING \
      -DCMAKE_BUILD_TYPE=Release -DLUA_INCDIR="$(lua_headers "$lua")" >/dev/null || return
    cmake --build "build/lua/$lua" --parallel "${jobs:?}" >&2 || return
  done
}

# lua_command INTERPRETER SCRIPT builds the module, and prints the words that run the script with it.
lua_command() {
  lua_build_modules "$1" || return
  printf '%s\n' "$(command -v env)" -u LUA_CPATH_5_4 "LUA_CPATH=$PWD/build/lua/$1/?.so" "$(command -v "$1")" "$PWD/$2"
}

# STANCE_LUA=lua5.4 chooses the other interpreter.
lua_runner() { lua_command "${STANCE_LUA:-luajit}" bindings/lua/examples/runner.lua; }

lua_bench() { lua_command luajit bindings/lua/examples/bench.lua; }

# lua_rocks INTERPRETER WORD... runs LuaRocks for that interpreter. To LuaRocks, LuaJIT is Lua 5.1.
lua_rocks() {
  local version=5.4
  if [[ $1 == luajit ]]; then version=5.1; fi
  luarocks --lua-version "$version" "${@:2}" LUA_INCDIR="$(lua_headers "$1")"
}

# The two rocks have the same name, so each goes into a folder that is named after its interpreter.
lua_package() {
  local lua stage=build/lua/stage
  lua_need_tools
  lua_need luarocks luarocks make zip
  lua_provide_engine
  for lua in "${lua_interpreters[@]}"; do
    # LuaRocks builds in the folder of the rockspec, so it gets a copy.
    rm -rf "$stage" "build/packages/$lua"
    mkdir -p "$stage/bindings/lua" "build/packages/$lua"
    cp -R LICENSE include "$stage"
    cp -R bindings/lua/{CMakeLists.txt,*.rockspec,src,types} "$stage/bindings/lua"
    (
      cd "$stage/bindings/lua" || exit
      # With `make --pack-binary-rock`, LuaRocks 3.8 has CMake install into the system's tree, and packs no module.
      STANCE_PREBUILT=$lua_engine CMAKE_BUILD_PARALLEL_LEVEL=$jobs lua_rocks "$lua" --tree "$PWD/tree" make >&2
      lua_rocks "$lua" --tree "$PWD/tree" pack stance >&2
    )
    mv "$stage"/bindings/lua/*.rock "build/packages/$lua"
  done
}

# lua_first_block LANGUAGE prints the first such block of the manual's page, from its first example on.
lua_first_block() {
  awk -v fence="\`\`\`$1" '
    $0 == "```lua" { started = 1 }
    inside && $0 == "```" { exit }
    inside { print }
    started && $0 == fence { inside = 1 }' docs/lua.md
}

# lua_test_rock INTERPRETER installs its rock outside the checkout. It runs the release program and the manual's first
# example there.
lua_test_rock() (
  local rocks=("$PWD/build/packages/$1"/*.rock) release=$PWD/tests/release project
  project=$(mktemp -d)
  trap 'rm -rf "$project"' EXIT
  lua_first_block lua >"$project/main.lua"
  lua_first_block text >"$project/expected.txt"
  cd "$project" || exit
  lua_rocks "$1" --tree rocks install "${rocks[0]}" >&2
  local lua=(env -u LUA_CPATH_5_4 LUA_CPATH="$(echo rocks/lib/lua/*)/?.so" "$1")
  "${lua[@]}" "$release/lua/program.lua" "$release/sheets" || exit
  "${lua[@]}" main.lua >output.txt
  [[ -s expected.txt ]] && diff expected.txt output.txt
)

lua_test_game() (
  local folder
  lua_need love love
  lua_need xvfb-run xvfb xauth libgl1-mesa-dri
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  # The test edits the sheet, so it plays a copy.
  cp bindings/lua/love/* "$folder"
  LUA_CPATH="$PWD/build/lua/luajit/?.so" XDG_DATA_HOME=$folder SDL_VIDEODRIVER=x11 \
    xvfb-run --auto-servernum timeout 120 love bindings/lua/tests/love "$folder"
)

lua_test() {
  local lua
  lua_build_modules "${lua_interpreters[@]}"
  for lua in "${lua_interpreters[@]}"; do
    note "testing in $lua"
    env -u LUA_CPATH_5_4 LUA_CPATH="$PWD/build/lua/$lua/?.so" \
      "$lua" bindings/lua/tests/run.lua bindings/lua/tests/*_test.lua
  done
  note "testing the game in LÖVE"
  lua_test_game
  lua_package
  for lua in "${lua_interpreters[@]}"; do
    note "testing the rock for $lua"
    lua_test_rock "$lua"
  done
}

lua_check_types() {
  local server=lua-language-server prefix=$PWD/build/lua-language-server
  if ! command -v "$server" >/dev/null; then
    server=$prefix/bin/lua-language-server
    if [[ ! -x $server ]]; then
      if ! command -v micromamba >/dev/null; then
        note "neither lua-language-server nor micromamba is on PATH, so Lua's types are not checked"
        return
      fi
      micromamba create -y -p "$prefix" -c conda-forge --override-channels --quiet \
        lua-language-server=3.17 >&2 || return
    fi
  fi
  "$server" --check bindings/lua --checklevel Warning --logpath build/lua/types/log --metapath build/lua/types/meta
}

lua_lint() {
  local lua status=0
  lua_need_tools
  lua_need luacheck lua-check
  lua_need clang-format clang-format
  lua_need clang-tidy clang-tidy
  (cd bindings/lua && luacheck --quiet . ./*.rockspec ../../tests/release/lua) || status=1
  lua_check_types || status=1
  clang-format --dry-run --Werror bindings/lua/src/*.[ch] || status=1
  for lua in "${lua_interpreters[@]}"; do
    local flags=(-std=c99 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Iinclude -isystem "$(lua_headers "$lua")")
    cc -fsyntax-only -Werror "${flags[@]}" bindings/lua/src/*.c || status=1
    clang-tidy --quiet --extra-arg=-fno-caret-diagnostics bindings/lua/src/*.c -- "${flags[@]}" || status=1
  done
  return "$status"
}

# lua_game [SHEET] plays the LÖVE game.
lua_game() {
  lua_need love love
  lua_build_modules luajit
  LUA_CPATH="$PWD/build/lua/luajit/?.so" exec love "$PWD/bindings/lua/love" "$@"
}

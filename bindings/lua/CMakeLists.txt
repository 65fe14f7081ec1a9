# Builds the Lua module, with the engine inside it. The rockspec and dev.sh both use this file.
cmake_minimum_required(VERSION 3.21)
project(stance_lua LANGUAGES C CXX)

set(LUA_INCDIR "" CACHE PATH "The folder that holds lua.h")
set(LUA_LIBRARY "" CACHE FILEPATH "Lua's library, which only Windows needs")
if(NOT EXISTS "${LUA_INCDIR}/lua.h")
  message(FATAL_ERROR "Set LUA_INCDIR to the folder that holds lua.h.")
endif()
get_filename_component(checkout ../.. ABSOLUTE)

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(stance_lua MODULE ${sources})
set_target_properties(stance_lua PROPERTIES OUTPUT_NAME stance PREFIX "" LINKER_LANGUAGE CXX C_STANDARD 99
                                            C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
target_include_directories(stance_lua PRIVATE ${checkout}/include)
target_include_directories(stance_lua SYSTEM PRIVATE ${LUA_INCDIR})
if(NOT MSVC)
  target_compile_options(stance_lua PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
endif()

set(prebuilt "$ENV{STANCE_PREBUILT}")
if(prebuilt)
  target_link_libraries(stance_lua PRIVATE ${prebuilt}/libstance_c_portable.a ${prebuilt}/libstance_core.a)
else()
  set(STANCE_FILES OFF)
  # From nothing, a unity build takes about half as long.
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  add_subdirectory(${checkout} engine EXCLUDE_FROM_ALL)
  target_link_libraries(stance_lua PRIVATE stance::c)
endif()

# The module takes Lua's functions from the program that loads it.
if(WIN32)
  target_link_libraries(stance_lua PRIVATE ${LUA_LIBRARY})
elseif(APPLE)
  target_link_options(stance_lua PRIVATE LINKER:-undefined,dynamic_lookup)
else()
  target_link_options(stance_lua PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections $<$<CONFIG:Release>:-s>)
  # Closing a Lua state unloads its modules before its oldest finalizers run, and those may still use a world.
  target_link_options(stance_lua PRIVATE LINKER:-z,nodelete)
endif()

install(TARGETS stance_lua DESTINATION .)

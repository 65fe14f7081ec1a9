# Part of Stance's own tests or, configured by itself, a game that adds Stance to its build.
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET stance::core)
  project(platforms LANGUAGES CXX)
  add_subdirectory(../.. stance)
endif()

add_executable(stance_hashes charts.cpp kit.cpp main.cpp)
target_compile_definitions(stance_hashes PRIVATE PLATFORMS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(stance_hashes PRIVATE stance::core stance::kit)
stance_set_warnings(stance_hashes)

# The build for arm64 is static, so it has no shared library.
if(WIN32 OR NOT CMAKE_CROSSCOMPILING)
  add_library(stance_plugin SHARED plugin.cpp)
  set_target_properties(stance_plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_link_libraries(stance_plugin PRIVATE stance::core)
  target_link_options(stance_plugin PRIVATE $<$<BOOL:${MINGW}>:-static>)
  add_executable(stance_plugin_host plugin_host.cpp)
  target_link_libraries(stance_plugin_host PRIVATE stance_plugin stance::core)
  add_test(NAME platforms.plugin COMMAND stance_plugin_host)
endif()

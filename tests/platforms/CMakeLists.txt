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

# Debian's CMake package of libnats does not load, because it lists a library that is not installed.
find_path(NATS_INCLUDE_DIR nats/nats.h)
if(NOT NATS_INCLUDE_DIR)
  message(STATUS "The zones are left out: they need libnats")
  return()
endif()
stance_find_library(nats nats/nats.h nats)
stance_find_package(CLI11 REQUIRED)
stance_find_package(nlohmann_json REQUIRED)

add_executable(stance-zones EXCLUDE_FROM_ALL broker.cpp main.cpp zone.cpp)
target_link_libraries(stance-zones PRIVATE town_routes stance::files stance_dependency::CLI11 stance_dependency::nats
                                           stance_dependency::nlohmann_json)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS ZONES_SHEETS="${CMAKE_CURRENT_SOURCE_DIR}/sheets")
stance_set_warnings(stance-zones)
stance_compile_quickly(main.cpp)

# The zones use these too.
add_library(town_routes STATIC EXCLUDE_FROM_ALL map.cpp routes.cpp)
target_include_directories(town_routes PUBLIC ..)
target_link_libraries(town_routes PUBLIC stance::kit)
stance_set_warnings(town_routes)

if(NOT TARGET example_canvas)
  return()
endif()
stance_find_package(CLI11 REQUIRED)
stance_find_package(fmt REQUIRED)

add_executable(stance-town main.cpp panel.cpp picture.cpp town.cpp window.cpp)
target_link_libraries(stance-town PRIVATE example_canvas town_routes stance::debug stance_dependency::CLI11 stance_dependency::fmt)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS TOWN_SHEETS="${CMAKE_CURRENT_SOURCE_DIR}/sheets")
stance_set_warnings(stance-town)
stance_compile_quickly(main.cpp)

if(NOT TARGET example_canvas)
  return()
endif()
stance_find_package(CLI11 REQUIRED)
stance_find_package(fmt REQUIRED)

add_executable(stance-towers figures.cpp game.cpp main.cpp map.cpp panel.cpp session.cpp window.cpp)
target_link_libraries(stance-towers PRIVATE example_canvas stance::debug stance_dependency::CLI11
                                            stance_dependency::fmt)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS TOWERS_SHEETS="${CMAKE_CURRENT_SOURCE_DIR}/sheets")
stance_set_warnings(stance-towers)
stance_compile_quickly(main.cpp)

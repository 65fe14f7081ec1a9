find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB rules CONFIGURE_DEPENDS rules/*.cpp)
add_library(duel_rules STATIC ${rules})
target_include_directories(duel_rules PUBLIC .)
target_link_libraries(duel_rules PUBLIC stance::kit stance::files)
if(NOT MSVC)
  # One seed gives one fight, whatever the processor.
  target_compile_options(duel_rules PRIVATE -ffp-contract=off)
endif()
stance_set_warnings(duel_rules)

file(GLOB stage CONFIGURE_DEPENDS stage/*.cpp)
add_executable(stance-duel main.cpp ${stage})
target_link_libraries(stance-duel PRIVATE duel_rules CLI11::CLI11 fmt::fmt)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS DUEL_SHEETS="${CMAKE_CURRENT_SOURCE_DIR}/sheets")
stance_set_warnings(stance-duel)
include(stage/stage.cmake)

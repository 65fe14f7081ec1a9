add_executable(stance-westworld westworld/main.cpp westworld/miner.cpp westworld/cook.cpp)
target_link_libraries(stance-westworld PRIVATE stance::core)
stance_set_warnings(stance-westworld)

add_executable(stance-hero hero/main.cpp)
target_link_libraries(stance-hero PRIVATE stance::files)
target_compile_definitions(stance-hero PRIVATE HERO_TABLES="${CMAKE_CURRENT_SOURCE_DIR}/hero")
stance_set_warnings(stance-hero)

add_executable(stance-c c/runner.c)
stance_compile_as_c(stance-c)

add_subdirectory(common)
add_subdirectory(duel)
add_subdirectory(towers)
add_subdirectory(town)
add_subdirectory(zones)

# The same tests run against the POSIX code and, under Wine, against the Windows code.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# replace.cpp has a branch for Windows, where the libraries that the rest of stance::files needs may be missing.
add_executable(stance_os_probe probe.cpp ${PROJECT_SOURCE_DIR}/src/import/files/replace.cpp)
target_include_directories(stance_os_probe PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(stance_os_probe PRIVATE stance_os)
stance_set_warnings(stance_os_probe)

add_test(
  NAME os.test_os
  COMMAND Python3::Interpreter -B -m unittest --verbose test_os
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set(environment STANCE_PROBE=$<TARGET_FILE:stance_os_probe> STANCE_EMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR})
set_tests_properties(os.test_os PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300)

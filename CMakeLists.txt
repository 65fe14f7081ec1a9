cmake_minimum_required(VERSION 3.21)
project(
  stance
  VERSION 0.1.0
  DESCRIPTION "An engine for the logic of game characters"
  LANGUAGES CXX)

option(STANCE_FILES "Build stance::files, which reads worlds from disk" ${PROJECT_IS_TOP_LEVEL})
option(STANCE_PROGRAMS "Build the stance program and the examples" ${PROJECT_IS_TOP_LEVEL})
option(STANCE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/targets.cmake)

add_subdirectory(src)
if(STANCE_PROGRAMS)
  add_subdirectory(apps/cli)
  add_subdirectory(examples)
endif()
if(STANCE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

cmake_minimum_required(VERSION 3.21)
project(
  stance
  VERSION 0.1.0
  DESCRIPTION "An engine for the logic of game characters"
  LANGUAGES CXX)

option(STANCE_FILES "Build stance::files, which reads worlds from disk" ${PROJECT_IS_TOP_LEVEL})
option(STANCE_INSTALL "Add Stance to what `cmake --install` installs" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(STANCE_PROGRAMS "Build the stance program and the examples" ${PROJECT_IS_TOP_LEVEL}
                       STANCE_FILES OFF)
# Without the programs, the tests must be asked for: a build of the libraries alone needs no GoogleTest.
if(PROJECT_IS_TOP_LEVEL AND STANCE_PROGRAMS)
  set(tests_by_default ON)
endif()
option(STANCE_TESTS "Build the tests of the parts that are built" ${tests_by_default})
cmake_dependent_option(STANCE_BENCH "Build the benchmark" OFF STANCE_PROGRAMS OFF)
cmake_dependent_option(STANCE_FUZZ "Add the fuzzers, which need clang" OFF PROJECT_IS_TOP_LEVEL OFF)

include(cmake/dependencies.cmake)
include(cmake/c_libraries.cmake)
include(cmake/targets.cmake)
include(cmake/compile.cmake)

add_subdirectory(src)
# The program's code for Windows is tested even where the rest of the program cannot be built.
if(STANCE_PROGRAMS OR (STANCE_TESTS AND WIN32))
  add_subdirectory(apps/cli/os)
endif()
if(STANCE_PROGRAMS)
  add_subdirectory(apps/inspector)
  add_subdirectory(apps/cli)
  add_subdirectory(examples)
endif()
if(STANCE_BENCH)
  add_subdirectory(bench)
endif()
if(STANCE_TESTS)
  enable_testing()
  include(cmake/googletest.cmake)
  add_subdirectory(tests)
  include(cmake/thread_tests.cmake)
endif()
if(STANCE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(STANCE_INSTALL)
  include(cmake/install.cmake)
endif()
if(STANCE_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(cmake/archives.cmake)
endif()

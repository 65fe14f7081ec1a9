find_package(GTest REQUIRED)
include(GoogleTest)

# One program holds every C++ test, so that GoogleTest's headers are compiled once.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_executable(stance_tests ${tests} ${support})
target_include_directories(stance_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(stance_tests PRIVATE STANCE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(stance_tests PRIVATE stance::core stance::kit $<TARGET_NAME_IF_EXISTS:stance::files> GTest::gmock_main)
target_link_libraries(stance_tests PRIVATE duel_rules)
target_precompile_headers(stance_tests PRIVATE <gmock/gmock.h> <gtest/gtest.h>)
stance_set_warnings(stance_tests)
if(NOT MSVC)
  # Optimising the tests themselves costs far more time than it saves. The libraries keep their flags.
  target_compile_options(stance_tests PRIVATE -O0)
endif()
gtest_discover_tests(stance_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

if(STANCE_PROGRAMS)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  set(environment STANCE=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/stance PYTHONDONTWRITEBYTECODE=1)
  if(CMAKE_CXX_FLAGS MATCHES -fsanitize=)
    list(APPEND environment STANCE_SANITIZED=1)
  endif()
  file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM module)
    add_test(
      NAME cli.${module}
      COMMAND Python3::Interpreter -m unittest ${module}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
    set_tests_properties(cli.${module} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
  endforeach()
endif()

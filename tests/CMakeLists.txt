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
# A unity build joins the files of each folder, so only there must their private names differ.
set_target_properties(stance_tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS tests support)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
stance_set_warnings(stance_tests)
if(NOT MSVC)
  # Optimising the tests themselves costs far more time than it saves. The libraries keep their flags.
  target_compile_options(stance_tests PRIVATE -O0)
endif()
gtest_discover_tests(stance_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

add_subdirectory(platforms)
add_test(NAME platforms.hashes COMMAND stance_hashes)
add_subdirectory(release)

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

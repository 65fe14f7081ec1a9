find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(environment
    PYTHONDONTWRITEBYTECODE=1
    STANCE_CMAKE=${CMAKE_COMMAND}
    STANCE_BUILD=${PROJECT_BINARY_DIR}
    CXX=${CMAKE_CXX_COMPILER}
    CXXFLAGS=${CMAKE_CXX_FLAGS})
# The pages' programs are slow to build under a sanitizer, and tests/release already takes each public name through one.
if(STANCE_INSTALL AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize=)
  add_test(
    NAME docs.test_pages
    COMMAND Python3::Interpreter -m unittest test_pages
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(docs.test_pages PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endif()

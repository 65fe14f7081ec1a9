# Builds the `stance` program.
stance_find_package(CLI11 REQUIRED)
stance_find_package(fmt REQUIRED)
stance_find_package(libzip REQUIRED)
stance_find_package(nlohmann_json REQUIRED)
stance_find_package(pugixml REQUIRED)
stance_find_package(TBB 2021.6 REQUIRED)
stance_find_library(gvc gvc.h graphviz)
stance_find_library(cgraph cgraph.h graphviz)
stance_find_xlsxwriter()

set(headers floats.hpp words.hpp compiled.hpp)
list(TRANSFORM headers PREPEND ${PROJECT_SOURCE_DIR}/include/stance/detail/)
add_custom_command(
  OUTPUT compiled_header.inc
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/compiled_header.inc "-DHEADERS=${headers}" -P
          ${CMAKE_CURRENT_SOURCE_DIR}/embed_header.cmake
  DEPENDS embed_header.cmake ${headers}
  COMMENT "Embedding the header of generated code"
  VERBATIM)
# With a target of its own, the linter can have that file without building the libraries.
add_custom_target(stance_compiled_header DEPENDS compiled_header.inc)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp convert/*.cpp graph/*.cpp inspection/*.cpp
     sweep/*.cpp test/*.cpp)
add_executable(stance_cli ${sources} compiled_header.inc)
add_dependencies(stance_cli stance_compiled_header)
# Graphviz's headers define macros with everyday names.
set_source_files_properties(graph/graphviz.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(stance_cli PROPERTIES OUTPUT_NAME stance)
target_include_directories(stance_cli PRIVATE . ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/src)
set(dependencies CLI11 fmt gvc cgraph libzip nlohmann_json pugixml TBB xlsxwriter)
list(TRANSFORM dependencies PREPEND stance_dependency::)
target_link_libraries(stance_cli PRIVATE stance_inspector stance_os stance::debug stance::files stance::core ${dependencies})
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS STANCE_VERSION="${PROJECT_VERSION}")
# The engine does nearly all of the program's work, and a newcomer waits for this to compile.
if(stance_short_build)
  target_compile_options(stance_cli PRIVATE -Og)
endif()
stance_set_warnings(stance_cli)

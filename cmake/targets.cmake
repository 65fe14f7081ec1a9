# What every target of the project has in common.

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

# For a source file whose speed does not matter, and that is slow to optimise.
function(stance_compile_quickly source)
  if(NOT MSVC)
    set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -Og)
  endif()
endfunction()

# `./dev` makes a unity build, and a newcomer waits for it. So it fully optimises only the code that runs the ticks.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_UNITY_BUILD AND CMAKE_BUILD_TYPE STREQUAL Release AND NOT MSVC)
  set(stance_short_build ON)
endif()

# In such a build, the target compiles in about 60% of the time, and runs up to 15% slower.
function(stance_optimise_lightly target)
  if(stance_short_build)
    target_compile_options(${target} PRIVATE -O1 -finline-functions)
  endif()
endfunction()

# A Windows object file has room for few sections, and a unity build needs more. The sources are UTF-8.
if(MSVC)
  add_compile_options(/bigobj /utf-8)
elseif(MINGW)
  add_compile_options(-Wa,-mbig-obj)
endif()

function(stance_set_warnings target)
  # In a game that builds with -Werror, a newer compiler's warning would stop the build.
  if(NOT PROJECT_IS_TOP_LEVEL)
    return()
  endif()
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
  endif()
  # In a unity build, GCC takes every source file for a header.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
  endif()
  # GCC 12 warns falsely about std::string's operator+ (its bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

function(stance_compile_as_library target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(
    ${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # Results must not depend on the flags of the game that embeds the engine.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
  endif()
  # Position-independent code would otherwise keep GCC from inlining within a file.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  # Clang warns of each loop that a sanitizer keeps it from vectorising.
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    target_compile_options(${target} PRIVATE -Wno-pass-failed)
  endif()
  stance_set_warnings(${target})
endfunction()

# stance_add_library(<name> <folder>... [NEEDS <package>...])
# Adds stance::<name>, built from every source file under the folders. It is installed as a component of that name.
# The packages that it needs are linked to it. They are looked for now, and again by a project that asks for
# the installed component.
function(stance_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" NEEDS)
  list(TRANSFORM library_UNPARSED_ARGUMENTS APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(stance_${name} STATIC ${sources})
  add_library(stance::${name} ALIAS stance_${name})
  set_target_properties(stance_${name} PROPERTIES EXPORT_NAME ${name})
  # Unoptimised, most of the time goes into the standard headers, which a unity build reads far less often.
  if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_FLAGS MATCHES -fsanitize=)
    set_target_properties(stance_${name} PROPERTIES UNITY_BUILD ON)
  endif()
  foreach(package IN LISTS library_NEEDS)
    stance_find_package(${package} REQUIRED)
    target_link_libraries(stance_${name} PRIVATE stance_dependency::${package})
  endforeach()
  set_property(TARGET stance_${name} PROPERTY STANCE_NEEDS ${library_NEEDS})
  set_property(GLOBAL APPEND PROPERTY STANCE_LIBRARIES ${name})
  stance_compile_as_library(stance_${name})
endfunction()

# stance_compile_as_c(<target>) holds a target to C99, gives it the sanitizers of the C++, and links the C API.
function(stance_compile_as_c target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF UNITY_BUILD OFF)
  string(REGEX MATCHALL "-f(no-)?sanitize[^ ]*" sanitizers "${CMAKE_CXX_FLAGS}")
  target_compile_options(${target} PRIVATE ${sanitizers})
  target_link_libraries(${target} PRIVATE stance::c)
  stance_set_warnings(${target})
endfunction()

# Lets a test use the inside of stance::debug, if that is built.
function(stance_link_debug target)
  if(NOT STANCE_DEBUG)
    return()
  endif()
  target_link_libraries(${target} PRIVATE stance::debug)
  foreach(package httplib nlohmann_json)
    stance_find_package(${package} REQUIRED)
    target_link_libraries(${target} PRIVATE stance_dependency::${package})
  endforeach()
endfunction()

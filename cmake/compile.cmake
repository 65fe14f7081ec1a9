# Compiles sheets to C++ while a game is built. This file is also installed, for stance-config.cmake.

# stance_compile(<target> <world> [ENCODING <name>])
# Adds the C++ of a sheet, a workbook or a folder to the target, and writes it again whenever a sheet changes.
function(stance_compile target world)
  cmake_parse_arguments(PARSE_ARGV 2 option "" ENCODING "")
  cmake_path(ABSOLUTE_PATH world NORMALIZE)
  if(NOT EXISTS "${world}")
    message(FATAL_ERROR "stance_compile: there is no file or folder '${world}'.")
  endif()
  set(sheets "${world}")
  if(IS_DIRECTORY "${world}")
    file(GLOB sheets CONFIGURE_DEPENDS LIST_DIRECTORIES false "${world}/*")
    list(FILTER sheets EXCLUDE REGEX "/(\\.|~\\$)[^/]*$") # Editors and spreadsheets leave such files while they are open.
  endif()

  if(TARGET stance_cli AND NOT CMAKE_CROSSCOMPILING AND NOT STANCE_PROGRAM)
    set(program stance_cli)
  else()
    find_program(STANCE_PROGRAM stance HINTS "${stance_PROGRAM_FOLDER}" NO_CMAKE_FIND_ROOT_PATH)
    if(NOT STANCE_PROGRAM)
      message(FATAL_ERROR "stance_compile needs the stance program. Install it, set STANCE_PROGRAM to its path, "
                          "or turn on STANCE_FILES and STANCE_PROGRAMS to build it.")
    endif()
    set(program "${STANCE_PROGRAM}")
  endif()

  string(SHA1 key "${world}")
  string(SUBSTRING ${key} 0 8 key)
  set(library ${target}_sheets_${key})
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${library}.cpp")
  set(encoding "")
  if(option_ENCODING)
    set(encoding --encoding ${option_ENCODING})
  endif()
  # CMake rewrites this list only when it changes, so that the removal of a sheet counts as a change too.
  file(CONFIGURE OUTPUT "${source}.sheets" CONTENT "@sheets@" @ONLY)
  add_custom_command(
    OUTPUT "${source}"
    COMMAND "${program}" compile "${world}" ${encoding} -o "${source}"
    DEPENDS "${program}" ${sheets} "${source}.sheets"
    COMMENT "Compiling the sheets of ${world}"
    VERBATIM)

  # The file has a library of its own, since it must not get the flags that the game has for floats.
  add_library(${library} OBJECT "${source}")
  target_link_libraries(${library} PRIVATE stance::core)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF CXX_CLANG_TIDY "")
  if(MSVC)
    target_compile_options(${library} PRIVATE /fp:precise /utf-8)
  else()
    target_compile_options(${library} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
  endif()
  # Nothing refers to the file, so a linker would leave it out of a static library. There it goes to the users.
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(STATIC|OBJECT|INTERFACE)_LIBRARY$")
    target_sources(${target} INTERFACE $<BUILD_INTERFACE:$<TARGET_OBJECTS:${library}>>)
  else()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${library}>)
  endif()
endfunction()

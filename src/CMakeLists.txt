stance_add_library(core base import/tables syntax compiler ir runtime backends world persist debug testing)
target_compile_features(stance_core PUBLIC cxx_std_20)

# The code that a game does not run on every tick is compiled apart. The two parts also compile at the same time.
if(stance_short_build)
  get_target_property(sources stance_core SOURCES)
  file(GLOB_RECURSE occasional import/tables/*.cpp syntax/*.cpp compiler/*.cpp persist/*.cpp debug/*.cpp testing/*.cpp)
  list(FILTER occasional EXCLUDE REGEX "(hash|snapshot)[a-z_]*\\.cpp$")
  list(REMOVE_ITEM sources ${occasional})
  add_library(stance_core_occasional OBJECT ${occasional})
  stance_compile_as_library(stance_core_occasional)
  stance_optimise_lightly(stance_core_occasional)
  set_property(TARGET stance_core PROPERTY SOURCES ${sources} $<TARGET_OBJECTS:stance_core_occasional>)
endif()

if(STANCE_FILES)
  stance_add_library(files import/files NEEDS Iconv libzip md4c pugixml)
  target_link_libraries(stance_files PUBLIC stance::core)
  stance_optimise_lightly(stance_files)
endif()

if(STANCE_DEBUG)
  stance_add_library(debug studio NEEDS fmt httplib nlohmann_json Threads utf8proc)
  target_link_libraries(stance_debug PUBLIC stance::files)
  set_source_files_properties(
    studio/server/http_server.cpp
    PROPERTIES COMPILE_DEFINITIONS
               "STANCE_BUILT_PAGE=\"${PROJECT_SOURCE_DIR}/build/studio\";STANCE_INSTALLED_PAGE=\"${CMAKE_INSTALL_PREFIX}/share/stance/studio\"")
  # Nearly all of this code is JSON, which is slow to optimise.
  if(NOT MSVC)
    target_compile_options(stance_debug PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endif()

stance_add_library(kit kit)
target_link_libraries(stance_kit PUBLIC stance::core)

add_subdirectory(capi)

# Some processors predict an indirect jump badly, and these two switch on every instruction. Comparisons are never
# much slower.
if(NOT MSVC)
  set_source_files_properties(runtime/execute.cpp backends/batch/kernels.cpp PROPERTIES COMPILE_OPTIONS -fno-jump-tables)
endif()

# As part of one large unit, this file is slower, because GCC stops inlining into a machine's update.
set_source_files_properties(runtime/machine_direct.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The `windows` preset optimises only the kernels. MinGW's GCC cannot align the stack for AVX2 (its bug 54412), and
# only optimised code would show whether that matters to them.
set_property(SOURCE backends/batch/kernels.cpp APPEND PROPERTY COMPILE_OPTIONS ${STANCE_KERNEL_FLAGS})

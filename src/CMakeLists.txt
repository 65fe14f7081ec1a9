stance_add_library(core base import/tables syntax compiler ir runtime backends world persist debug testing)
target_compile_features(stance_core PUBLIC cxx_std_20)

if(STANCE_FILES)
  stance_add_library(files import/files NEEDS Iconv libzip md4c pugixml)
  target_link_libraries(stance_files PUBLIC stance::core)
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

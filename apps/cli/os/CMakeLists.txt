# Builds the part of the `stance` program that depends on the operating system. It needs no other package.
add_library(stance_os STATIC)
target_compile_features(stance_os PUBLIC cxx_std_20)
target_include_directories(stance_os PUBLIC ..)
stance_set_warnings(stance_os)
if(NOT WIN32)
  target_sources(stance_os PRIVATE posix.cpp)
  target_link_libraries(stance_os PRIVATE ${CMAKE_DL_LIBS})
  return()
endif()

target_sources(stance_os PRIVATE windows.cpp)
target_compile_definitions(stance_os PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
# The manifest must be in the program itself, because a linker leaves out the resources of a static library.
if(MINGW)
  target_sources(stance_os INTERFACE windows.rc)
else()
  target_sources(stance_os INTERFACE windows.manifest)
endif()

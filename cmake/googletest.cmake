# Provides GTest::gmock_main: the installed one, or one built here for a compiler that has none.
set(STANCE_GOOGLETEST "" CACHE PATH "GoogleTest's sources, to be built in place of an installed copy")
if(NOT STANCE_GOOGLETEST)
  find_package(GTest REQUIRED)
  return()
endif()

# GoogleTest's own build would ask for a C compiler, and read its headers once for each of these.
set(parts googletest/src/gtest-all.cc googlemock/src/gmock-all.cc googlemock/src/gmock_main.cc)
list(TRANSFORM parts PREPEND ${STANCE_GOOGLETEST}/)
add_library(stance_googletest STATIC ${parts})
add_library(GTest::gmock_main ALIAS stance_googletest)
set_target_properties(stance_googletest PROPERTIES UNITY_BUILD ON)
target_compile_features(stance_googletest PUBLIC cxx_std_20)
foreach(half IN ITEMS googletest googlemock)
  target_include_directories(stance_googletest SYSTEM PUBLIC ${STANCE_GOOGLETEST}/${half}/include)
  target_include_directories(stance_googletest PRIVATE ${STANCE_GOOGLETEST}/${half})
endforeach()

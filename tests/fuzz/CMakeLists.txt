# One libFuzzer program from each NAME_fuzz.cpp. `./dev fuzz` builds and runs them.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM target)
  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  target_include_directories(${target} PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE STANCE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE stance::core stance::kit $<TARGET_NAME_IF_EXISTS:stance::files>)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  stance_set_warnings(${target})
endforeach()

target_sources(c_api_fuzz PRIVATE ../c/make_calls.c)
stance_compile_as_c(c_api_fuzz)

# Links the studio's engine as engine.wasm. It shares the compiled core with the JavaScript package.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/studio/*.cpp ${PROJECT_SOURCE_DIR}/src/testing/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/(studio/server/|testing/(proof/|sweep))")
add_executable(stance_studio_wasm EXCLUDE_FROM_ALL engine.cpp ${sources})
set_target_properties(stance_studio_wasm PROPERTIES OUTPUT_NAME engine SUFFIX .wasm UNITY_BUILD_BATCH_SIZE 20)
stance_compile_like_core(stance_studio_wasm -Os)
target_link_libraries(stance_studio_wasm PRIVATE stance_wasm_kernels stance_wasm_ticks stance_wasm_rest)

# These two libraries are only headers. The rest of the system's headers must stay out of sight.
foreach(header fmt/format.h nlohmann/json.hpp)
  cmake_path(GET header PARENT_PATH name)
  find_path(${name}_HEADERS ${header} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(CREATE_LINK ${${name}_HEADERS}/${name} ${CMAKE_CURRENT_BINARY_DIR}/include/${name} SYMBOLIC)
endforeach()
target_include_directories(stance_studio_wasm SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_compile_definitions(stance_studio_wasm PRIVATE FMT_HEADER_ONLY FMT_USE_FCNTL=0 JSON_NO_IO)

# The stack comes first, so that an overflow traps instead of overwriting data.
target_link_options(
  stance_studio_wasm PRIVATE -flto -mexec-model=reactor LINKER:-z,stack-size=8388608,--stack-first
  LINKER:--max-memory=2147483648,--strip-all LINKER:--export=request_buffer,--export=answer,--export=answer_size)

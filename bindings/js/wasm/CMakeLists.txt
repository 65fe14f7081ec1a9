# Links the engine and its C API as stance.wasm. Every player downloads that file, so the sources of stance::core are
# compiled again here in three parts, and only what runs on every tick is optimised for speed.

get_target_property(remaining stance_core SOURCES)
list(FILTER remaining EXCLUDE REGEX "/src/(testing|backends/cpp)/") # The C API does not reach these.
get_target_property(capi stance_c SOURCES)

add_executable(stance_wasm glue.cpp to_chars.cpp ${capi})
target_compile_definitions(stance_wasm PRIVATE STANCE_NO_DISK $<TARGET_PROPERTY:stance_c,COMPILE_DEFINITIONS>)
set_target_properties(stance_wasm PROPERTIES OUTPUT_NAME stance SUFFIX .wasm)

function(stance_compile_like_core target level)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:stance_core,INCLUDE_DIRECTORIES>)
  target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:stance_core,COMPILE_OPTIONS> ${level} -flto
                                           -fno-c++-static-destructors)
endfunction()

# Compiles the remaining sources that match the pattern, and takes them off that list.
function(stance_add_wasm_part name level pattern)
  set(sources ${remaining})
  list(FILTER sources INCLUDE REGEX ${pattern})
  list(REMOVE_ITEM remaining ${sources})
  set(remaining ${remaining} PARENT_SCOPE)
  add_library(stance_wasm_${name} OBJECT ${sources})
  stance_compile_like_core(stance_wasm_${name} "${level}")
  target_link_libraries(stance_wasm PRIVATE stance_wasm_${name})
endfunction()

# The linker keeps the first copy of an inline function, so the fastest part comes first.
stance_add_wasm_part(kernels "-O2;-fno-unroll-loops" "/src/backends/batch/kernels")
stance_add_wasm_part(
  ticks -Os "/(batch/(block|step|query|member)|world/batching/|runtime/(execute|interpreter|routine_runner))")
stance_add_wasm_part(rest -Oz .)
stance_compile_like_core(stance_wasm -Oz)

# The module exports each function that these files mark with STANCE_API, except the one that needs a disk.
foreach(source IN ITEMS ${PROJECT_SOURCE_DIR}/include/stance/stance.h glue.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  string(REGEX MATCHALL "\nSTANCE_API [^(]+" declarations "${text}")
  list(TRANSFORM declarations REPLACE ".* " LINKER:--export= OUTPUT_VARIABLE exports)
  list(REMOVE_ITEM exports LINKER:--export=stance_sheets_load)
  target_link_options(stance_wasm PRIVATE ${exports})
endforeach()

# The stack has 8 MiB, as on Linux. It comes first, so that an overflow traps instead of overwriting data. JavaScript
# makes the memory, so that it can set a limit; src/abi.ts knows its first size.
target_link_options(stance_wasm PRIVATE -mexec-model=reactor LINKER:-z,stack-size=8388608,--stack-first
                    LINKER:--import-memory,--initial-memory=16777216,--strip-all,--compress-relocations)
# to_chars.cpp explains these.
target_link_options(stance_wasm PRIVATE LINKER:--wrap=_ZNSt3__28to_charsEPcS0_dNS_12chars_formatEi
                    LINKER:--wrap=_ZNSt3__28to_charsEPcS0_d)

# Each of these makes the download smaller. Clang would run wasm-opt only if it found one, and with weaker options.
target_link_options(stance_wasm PRIVATE -flto --no-wasm-opt)
foreach(option IN ITEMS enable-merge-functions unroll-runtime=false vectorize-slp=false disable-lsr enable-pre=false
                        enable-load-pre=false disable-licm-promotion)
  target_link_options(stance_wasm PRIVATE LINKER:-mllvm,-${option})
endforeach()
find_program(STANCE_WASM_OPT wasm-opt REQUIRED)
set(shrink ${STANCE_WASM_OPT} --enable-simd --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int
           --low-memory-unused --zero-filled-memory --one-caller-inline-max-function-size 0 -Oz --strip-producers
           $<TARGET_FILE:stance_wasm> -o $<TARGET_FILE:stance_wasm>)
# The second run makes it a little smaller still.
add_custom_command(TARGET stance_wasm POST_BUILD COMMAND ${shrink} COMMAND ${shrink})

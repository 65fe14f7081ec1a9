# A toolchain file: Debian's Clang, wasi-libc and libc++ build for 32-bit WebAssembly.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
if(NOT CMAKE_CXX_COMPILER)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
# With the newer name wasm32-wasip1, Clang does not find Debian's headers.
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
# It warns of the older name, though. This libc++ has no exceptions.
set(CMAKE_CXX_FLAGS_INIT "-Wno-deprecated -fno-exceptions -fno-rtti -msimd128")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

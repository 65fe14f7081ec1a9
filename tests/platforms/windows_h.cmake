# No public header may clash with windows.h, whichever comes first. The release program, which uses every public name
# and so instantiates the templates, is built after it. One more file has it last.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp)
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" includes ${headers})
set(windows_h "#include \"${CMAKE_CURRENT_LIST_DIR}/windows_macros.hpp\"\n")

file(CONFIGURE OUTPUT windows_first.hpp CONTENT "${windows_h}${includes}")
target_compile_options(stance_release_0_1 PRIVATE $<IF:$<BOOL:${MSVC}>,/FI,-include>${CMAKE_CURRENT_BINARY_DIR}/windows_first.hpp)

file(CONFIGURE OUTPUT windows_last.cpp CONTENT "${includes}${windows_h}")
add_library(stance_windows_last OBJECT ${CMAKE_CURRENT_BINARY_DIR}/windows_last.cpp)
target_link_libraries(stance_windows_last PRIVATE stance::core)

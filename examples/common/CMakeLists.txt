# example_canvas exists only where SDL2, stb and the DejaVu fonts do, and so do the examples that need it.
stance_find_package(SDL2 2.0.18 CONFIG QUIET)
find_path(STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb)
find_path(
  DEJAVU_DIR DejaVuSerif-Bold.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts
  PATH_SUFFIXES truetype/dejavu dejavu TTF)
if(NOT TARGET stance_dependency::SDL2 OR NOT STB_INCLUDE_DIR OR NOT DEJAVU_DIR)
  message(STATUS "The examples with a window are left out: they need SDL2, stb and the DejaVu fonts")
  return()
endif()

stance_find_library(utf8proc utf8proc.h utf8proc)

# stb is other people's code, so it is compiled without our warnings.
file(
  CONFIGURE
  OUTPUT stb.cpp
  CONTENT [[
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image_write.h>
#include <stb_truetype.h>
]])
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/stb.cpp PROPERTIES COMPILE_OPTIONS -w)

add_library(example_canvas STATIC canvas.cpp png.cpp screen.cpp typeface.cpp ${CMAKE_CURRENT_BINARY_DIR}/stb.cpp)
target_include_directories(example_canvas PUBLIC ..)
target_include_directories(example_canvas SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_compile_definitions(
  example_canvas
  PUBLIC SDL_MAIN_HANDLED
  PRIVATE DEJAVU_DIR="${DEJAVU_DIR}")
target_link_libraries(example_canvas PUBLIC stance::kit stance_dependency::SDL2 PRIVATE stance_dependency::utf8proc)
stance_set_warnings(example_canvas)

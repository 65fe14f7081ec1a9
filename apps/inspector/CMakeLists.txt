# Builds the library that holds the inspector's page.
stance_find_package(nlohmann_json REQUIRED)

file(GLOB scripts CONFIGURE_DEPENDS scripts/*.js)
add_custom_command(
  OUTPUT page_bytes.inc
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/page_bytes.inc -P
          ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake page.css page.html ${scripts}
  COMMENT "Embedding the inspector's page"
  VERBATIM)

add_library(stance_inspector STATIC page.cpp page_bytes.inc)
target_compile_features(stance_inspector PUBLIC cxx_std_20)
target_include_directories(
  stance_inspector
  PUBLIC ${PROJECT_SOURCE_DIR}/apps
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(stance_inspector PUBLIC stance_dependency::nlohmann_json)
stance_set_warnings(stance_inspector)

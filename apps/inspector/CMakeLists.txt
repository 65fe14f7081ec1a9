# Builds the library that holds the inspector's page, and the page of a sweep.
stance_find_package(nlohmann_json REQUIRED)

function(stance_embed_page output folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/page.css ${folder}/page.html ${folder}/scripts/*.js)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/${output} -P
            ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake common.css scripts/dom.js ${sources}
    COMMENT "Embedding a page in ${output}"
    VERBATIM)
endfunction()
stance_embed_page(page_bytes.inc ${CMAKE_CURRENT_SOURCE_DIR})
stance_embed_page(sweep_bytes.inc ${CMAKE_CURRENT_SOURCE_DIR}/sweep)

add_library(stance_inspector STATIC page.cpp page_bytes.inc sweep_bytes.inc)
target_compile_features(stance_inspector PUBLIC cxx_std_20)
target_include_directories(
  stance_inspector
  PUBLIC ${PROJECT_SOURCE_DIR}/apps
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(stance_inspector PUBLIC stance_dependency::nlohmann_json INTERFACE stance::debug)
stance_set_warnings(stance_inspector)

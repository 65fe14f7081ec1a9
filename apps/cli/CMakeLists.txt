# Builds the `stance` program.
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(libzip REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB 2021.6 REQUIRED)
find_path(GRAPHVIZ_INCLUDE_DIR gvc.h PATH_SUFFIXES graphviz REQUIRED)
find_library(GRAPHVIZ_GVC_LIBRARY gvc REQUIRED)
find_library(GRAPHVIZ_CGRAPH_LIBRARY cgraph REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_path(XLSXWRITER_INCLUDE_DIR xlsxwriter.h REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)

add_executable(
  stance_cli
  arguments.cpp
  check.cpp
  console.cpp
  convert/convert.cpp
  convert/csv.cpp
  convert/markdown.cpp
  convert/output_sheet.cpp
  convert/scxml_sheet.cpp
  convert/scxml_states.cpp
  convert/workbook.cpp
  convert/workbook_text.cpp
  history_commands.cpp
  inspection/inspection.cpp
  inspection/packed_trace.cpp
  inspection/page_sentences.cpp
  inspection/report.cpp
  inspection/rows.cpp
  inspection/sentences.cpp
  inspection/stats.cpp
  inspection/trace_file.cpp
  inspection/why.cpp
  interactive.cpp
  interrupt.cpp
  jsonl_transcript.cpp
  line_reader.cpp
  log_filter.cpp
  main.cpp
  new_world.cpp
  run.cpp
  run_history.cpp
  session.cpp
  sources.cpp
  stop_condition.cpp
  stopwatch.cpp
  text.cpp
  text_status.cpp
  text_transcript.cpp
  threads.cpp
  ticks.cpp)
set(graph_sources graph/back_edges.cpp graph/captions.cpp graph/diagram.cpp graph/diagram_of.cpp graph/dot.cpp graph/graph.cpp
                  graph/graphviz.cpp graph/mermaid.cpp graph/svg.cpp)
target_sources(stance_cli PRIVATE ${graph_sources})
target_include_directories(stance_cli SYSTEM PRIVATE ${GRAPHVIZ_INCLUDE_DIR})
target_link_libraries(stance_cli PRIVATE libzip::zip pugixml::pugixml ${GRAPHVIZ_GVC_LIBRARY} ${GRAPHVIZ_CGRAPH_LIBRARY})
# Graphviz's headers define macros with everyday names.
set_source_files_properties(graph/graphviz.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(stance_cli PROPERTIES OUTPUT_NAME stance)
target_include_directories(stance_cli PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_include_directories(stance_cli SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR} ${XLSXWRITER_INCLUDE_DIR})
target_link_libraries(stance_cli PRIVATE stance_inspector stance::files stance::core CLI11::CLI11 fmt::fmt
                                         nlohmann_json::nlohmann_json TBB::tbb ${UTF8PROC_LIBRARY} ${XLSXWRITER_LIBRARY})
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS STANCE_VERSION="${PROJECT_VERSION}")
stance_set_warnings(stance_cli)

stance_find_package(benchmark REQUIRED)
stance_find_package(Boost REQUIRED)
stance_find_package(fmt REQUIRED)
stance_find_package(TBB REQUIRED)

add_executable(stance-bench main.cpp collisions.cpp crowds.cpp groups.cpp machines.cpp measure.cpp overheads.cpp
                            reuse.cpp snapshots.cpp)
target_compile_definitions(stance-bench PRIVATE BENCH_VARIANT="" BENCH_WORKLOADS="${CMAKE_CURRENT_SOURCE_DIR}/workloads")
target_link_libraries(stance-bench PRIVATE stance::core stance::kit stance_dependency::benchmark
                                           stance_dependency::fmt stance_dependency::TBB)
target_include_directories(stance-bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
foreach(world miner.csv guard.csv squad.csv sentry.csv chatter.csv machine.csv followers bullets)
  stance_compile(stance-bench workloads/${world})
endforeach()

# compare.py builds this itself, once for each commit. It is a target so that the linter knows its flags.
add_library(stance_slices OBJECT EXCLUDE_FROM_ALL slices.cpp)
target_compile_definitions(stance_slices PRIVATE BENCH_VARIANT="")
target_link_libraries(stance_slices PRIVATE stance::core)
target_include_directories(stance_slices PRIVATE .)

# Jump tables help on some processors and hurt on others, so each baseline is built both ways and the faster counts.
foreach(variant tables branches)
  add_library(baselines_${variant} OBJECT baselines/groups.cpp baselines/msm.cpp baselines/priority_queue.cpp
                                          baselines/switch.cpp baselines/textbook.cpp baselines/virtual.cpp)
  target_compile_definitions(baselines_${variant} PRIVATE BENCH_VARIANT=",${variant}")
  set_target_properties(baselines_${variant} PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON)
  target_link_libraries(baselines_${variant} PRIVATE stance_dependency::Boost)
  target_link_libraries(stance-bench PRIVATE baselines_${variant})
endforeach()
target_compile_options(baselines_branches PRIVATE -fno-jump-tables)

foreach(target stance-bench baselines_tables baselines_branches)
  target_include_directories(${target} PRIVATE .)
  target_compile_options(${target} PRIVATE -ffp-contract=off) # or the checksums could differ
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  stance_set_warnings(${target})
endforeach()

add_executable(stance-walkers walkers.cpp)
target_link_libraries(stance-walkers PRIVATE stance::files)
# GCC would pack the two sums into one vector and keep that in memory, which takes twice as long.
target_compile_options(stance-walkers PRIVATE -fno-tree-slp-vectorize)
stance_set_warnings(stance-walkers)

stance_find_package(httplib REQUIRED)
add_executable(stance-debug-cost debug_server.cpp)
target_compile_definitions(stance-debug-cost PRIVATE BENCH_WORKLOADS="${CMAKE_CURRENT_SOURCE_DIR}/workloads")
target_link_libraries(stance-debug-cost PRIVATE stance::debug stance_dependency::fmt stance_dependency::httplib)
stance_set_warnings(stance-debug-cost)

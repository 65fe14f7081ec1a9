# The tests that start threads, in a program of their own, so that a ThreadSanitizer build needs little else.
file(GLOB_RECURSE thread_tests CONFIGURE_DEPENDS tests/*threads_test.cpp)
if(thread_tests)
  find_package(Threads REQUIRED)
  add_executable(stance_thread_tests EXCLUDE_FROM_ALL ${thread_tests})
  target_include_directories(stance_thread_tests PRIVATE tests src)
  target_link_libraries(stance_thread_tests PRIVATE stance::core stance::c GTest::gmock_main Threads::Threads)
  stance_set_warnings(stance_thread_tests)
endif()

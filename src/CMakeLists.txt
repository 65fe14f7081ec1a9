stance_add_library(core chart tables step world)

if(STANCE_FILES)
  find_package(md4c REQUIRED)
  stance_add_library(files files)
  target_link_libraries(
    stance_files
    PUBLIC stance::core
    PRIVATE md4c::md4c)
endif()

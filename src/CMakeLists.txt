stance_add_library(core chart tables step world)

if(STANCE_FILES)
  stance_add_library(files files NEEDS md4c)
  target_link_libraries(
    stance_files
    PUBLIC stance::core
    PRIVATE md4c::md4c)
endif()

stance_add_library(kit kit)
target_link_libraries(stance_kit PUBLIC stance::core)

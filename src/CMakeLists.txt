stance_add_library(core chart tables step world)

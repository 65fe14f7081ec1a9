if(TARGET example_canvas)
  target_link_libraries(stance-duel PRIVATE example_canvas)
endif()

# What `cmake --install` installs.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/stance)

get_property(libraries GLOBAL PROPERTY STANCE_LIBRARIES)
set(load_libraries "")
foreach(name IN LISTS libraries)
  install(
    TARGETS stance_${name}
    EXPORT stance-${name}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(
    EXPORT stance-${name}
    NAMESPACE stance::
    DESTINATION ${package_folder})
  get_property(needs TARGET stance_${name} PROPERTY STANCE_NEEDS)
  string(JOIN " " arguments ${name} ${needs})
  string(APPEND load_libraries "_stance_load(${arguments})\n")
endforeach()

file(RELATIVE_PATH program_folder /${package_folder} /${CMAKE_INSTALL_BINDIR})
configure_file(cmake/stance-config.cmake.in package/stance-config.cmake @ONLY)
write_basic_package_version_file(package/stance-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/compile.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/package/stance-config.cmake
              ${PROJECT_BINARY_DIR}/package/stance-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY include/stance TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/stance RENAME copyright)

if(STANCE_DEBUG)
  # `./dev studio` builds the page, since that needs Node.js.
  install(DIRECTORY build/studio DESTINATION share/stance OPTIONAL)
endif()

if(STANCE_PROGRAMS)
  install(TARGETS stance_cli)
  install(
    DIRECTORY examples
    DESTINATION ${CMAKE_INSTALL_DATADIR}/stance
    PATTERN CMakeLists.txt EXCLUDE)
  install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/stance)
  install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/stance)
endif()

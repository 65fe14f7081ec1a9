# Finds the C libraries of the programs that have no CMake package on Debian.

# stance_find_library(<name> <header> <package>)
# Provides stance_dependency::<name> from an existing target, or else from the package, or else from the files.
function(stance_find_library name header package)
  stance_use_target(${name} ${package}::${name} ${name})
  if(NOT TARGET stance_dependency::${name})
    find_package(${package} CONFIG QUIET)
    stance_use_target(${name} ${package}::${name} ${name})
  endif()
  if(TARGET stance_dependency::${name})
    return()
  endif()
  string(TOUPPER ${name} prefix)
  find_path(${prefix}_INCLUDE_DIR ${header} PATH_SUFFIXES ${package} REQUIRED)
  find_library(${prefix}_LIBRARY ${name} REQUIRED)
  add_library(stance_dependency::${name} UNKNOWN IMPORTED)
  set_target_properties(stance_dependency::${name} PROPERTIES IMPORTED_LOCATION "${${prefix}_LIBRARY}"
                                                              INTERFACE_INCLUDE_DIRECTORIES "${${prefix}_INCLUDE_DIR}")
endfunction()

# Provides stance_dependency::xlsxwriter. A static libxlsxwriter needs zlib, and vcpkg's also needs minizip. Other
# builds have a copy of minizip inside, and on Windows a DLL's library looks static, so each is linked only if found.
function(stance_find_xlsxwriter)
  stance_find_library(xlsxwriter xlsxwriter.h xlsxwriter)
  if(NOT XLSXWRITER_LIBRARY MATCHES "\\.(a|lib)$")
    return()
  endif()
  stance_find_package(minizip CONFIG QUIET)
  stance_find_package(minizip CONFIG QUIET NAMES unofficial-minizip) # Older releases of vcpkg use this name.
  stance_find_package(ZLIB QUIET)
  foreach(name IN ITEMS minizip ZLIB)
    if(TARGET stance_dependency::${name})
      target_link_libraries(stance_dependency::xlsxwriter INTERFACE stance_dependency::${name})
    endif()
  endforeach()
endfunction()

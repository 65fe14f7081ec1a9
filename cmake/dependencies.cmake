# Finds other projects' libraries. This file is also installed, for stance-config.cmake.
#
# Stance links each library through an imported target of its own, stance_dependency::<name>. That target stands for the
# game's target where the game has one, whatever it is called and whether or not the game installs it.

# stance_use_target(<name> <target>...)
# Makes stance_dependency::<name> stand for the first of the targets that is a library, unless it exists already.
function(stance_use_target name)
  foreach(target IN LISTS ARGN)
    if(TARGET ${target} AND NOT TARGET stance_dependency::${name})
      get_target_property(type ${target} TYPE)
      if(type MATCHES "_LIBRARY$")
        add_library(stance_dependency::${name} INTERFACE IMPORTED)
        set_target_properties(stance_dependency::${name} PROPERTIES INTERFACE_LINK_LIBRARIES ${target})
      endif()
    endif()
  endforeach()
endfunction()

# stance_find_package(<package> [<argument of find_package>...])
# Provides stance_dependency::<package>. It looks for the package only if none of the package's targets exists, because
# many packages fail to load when one does.
function(stance_find_package package)
  # A package that is not listed here has the target <package>::<package>, or <package> where it is built from source.
  set(targets_of_Boost Boost::headers)
  set(targets_of_libzip libzip::zip libzip) # Other libraries have a target called zip too.
  set(targets_of_minizip MINIZIP::minizip MINIZIP::minizipstatic unofficial::minizip::minizip minizip::minizip minizip)
  set(targets_of_SDL2 SDL2::SDL2 SDL2::SDL2-static SDL2)
  set(targets_of_TBB TBB::tbb tbb)
  set(targets ${targets_of_${package}})
  if(NOT targets)
    set(targets ${package}::${package} ${package})
  endif()
  stance_use_target(${package} ${targets})
  # Debian has no CMake package for these.
  set(module_of_httplib cpp-httplib)
  set(module_of_utf8proc libutf8proc)
  if(NOT TARGET stance_dependency::${package} AND module_of_${package})
    find_package(${package} CONFIG QUIET)
    find_package(PkgConfig QUIET)
    if(NOT ${package}_FOUND AND PKG_CONFIG_FOUND)
      pkg_check_modules(stance_${package} QUIET IMPORTED_TARGET ${module_of_${package}})
    endif()
    stance_use_target(${package} ${targets} PkgConfig::stance_${package})
  endif()
  if(NOT TARGET stance_dependency::${package})
    find_package(${package} ${ARGN})
    stance_use_target(${package} ${targets})
  endif()
endfunction()

# What the shared libraries show to their hosts.
list(SUBLIST libraries 1 -1 shared_libraries)
set_target_properties(${shared_libraries} PROPERTIES VERSION ${PROJECT_VERSION}
                                                     SOVERSION ${PROJECT_VERSION_MAJOR})

# A DLL exports what the headers declare. With dllexport in the objects, every program that links
# the static library would export them too.
function(write_exports file)
  set(headers include/spry/spry.h include/spry/reflection.h)
  set(names "")
  if(SPRY_MLIR)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.h)
    set(names mlirGetDialectHandle__builtin__) # it has no header
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX REPLACE "\nMLIR_DECLARE_CAPI_DIALECT_REGISTRATION\\([A-Za-z]+, ([a-z]+)\\)"
                         "\nSPRY_API mlirGetDialectHandle__\\1__()" text "${text}")
    string(REGEX MATCHALL "\n(SPRY_API|MLIR_CAPI_EXPORTED)[^(]+" declarations "${text}")
    list(TRANSFORM declarations REPLACE "^.*[ *\n]" "")
    list(APPEND names ${declarations})
  endforeach()
  list(JOIN names "\n" names)
  file(CONFIGURE OUTPUT ${file} CONTENT "EXPORTS\n${names}\n")
endfunction()

if(WIN32)
  write_exports(${PROJECT_BINARY_DIR}/spry.def)
  foreach(library ${shared_libraries})
    target_sources(${library} PRIVATE ${PROJECT_BINARY_DIR}/spry.def)
  endforeach()
elseif(NOT APPLE)
  include(CheckLinkerFlag)
  set(pack LINKER:-z,pack-relative-relocs)
  check_linker_flag(C "LINKER:--fatal-warnings;${pack}" SPRY_HAVE_PACKED_RELOCATIONS)
  foreach(library ${shared_libraries})
    # A host that also loads a real MLIR must not capture the library's calls to its own names.
    target_link_options(${library} PRIVATE LINKER:-Bsymbolic-functions)
    if(SPRY_HAVE_PACKED_RELOCATIONS)
      target_link_options(${library} PRIVATE ${pack})
    endif()
  endforeach()
endif()

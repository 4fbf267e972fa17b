# The libraries. src/ is compiled once and joined into one object, where link-time optimisation
# runs. Both libraries hold a copy of it in which only the public names are global, so that an
# internal name cannot clash with one of the host's.
find_path(SPRY_XXHASH_HEADERS xxhash.h DOC "xxHash's header (Debian: libxxhash-dev)")
if(NOT SPRY_XXHASH_HEADERS)
  message(FATAL_ERROR "Spry needs the header of xxHash. On Debian: apt-get install libxxhash-dev")
endif()
set(internal_includes ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include
    ${SPRY_XXHASH_HEADERS})

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(spry_objects OBJECT ${library_sources})
target_include_directories(spry_objects PRIVATE ${internal_includes})
target_compile_options(spry_objects PRIVATE -fno-semantic-interposition)
set_target_properties(spry_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                                              C_VISIBILITY_PRESET hidden)

# Ordinary kernels spend little time in these folders, so they are optimised for size.
list(TRANSFORM library_sources REPLACE "^.*/src/" "src/" OUTPUT_VARIABLE cold_sources)
list(FILTER cold_sources INCLUDE REGEX
     "^src/(api/([^m]|mlir-c/(affine|dense|llvm_))|intrinsics/|tablegen/|llvm/writer/|lower/|spirv/(debug|vulkan)/|mlir/(export|import|text/builtin_affine|dialects/[a-z]+/))")
set_property(SOURCE ${cold_sources} PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)

separate_arguments(join_options UNIX_COMMAND "${CMAKE_C_FLAGS}")
list(FILTER join_options EXCLUDE REGEX "sanitize|coverage") # they would link a runtime in
if(use_lto)
  target_compile_options(spry_objects PRIVATE -flto)
  list(APPEND join_options -flto=auto -flinker-output=nolto-rel -ffunction-sections -fdata-sections)
else()
  target_compile_options(spry_objects PRIVATE -fno-lto)
endif()

# Otherwise clang's ASan registers the joined object's globals twice, and reports that.
if(CMAKE_C_COMPILER_ID MATCHES "Clang" AND "${SPRY_SANITIZE} ${CMAKE_C_FLAGS}" MATCHES "address")
  target_compile_options(spry_objects PRIVATE -fno-sanitize-address-globals-dead-stripping)
endif()

set(joined ${PROJECT_BINARY_DIR}/spry-internal.o)
set(public ${PROJECT_BINARY_DIR}/spry.o)
add_custom_command(
  OUTPUT ${joined} ${public}
  COMMAND ${CMAKE_C_COMPILER} ${join_options} -r -nostdlib -o ${joined}
          $<TARGET_OBJECTS:spry_objects>
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=spry_* --keep-global-symbol=mlir*
          --localize-hidden ${joined} ${public}
  DEPENDS spry_objects $<TARGET_OBJECTS:spry_objects>
  COMMENT "Joining the library's objects"
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(spry_join DEPENDS ${joined} ${public})

# In the library with MLIR 22's binary interface, these names stand for their forms that end in 22.
set(public22 ${PROJECT_BINARY_DIR}/spry-mlir22.o)
set(versioned mlirLLVMLinkageAttrGet mlirLLVMDICompileUnitAttrGet)
list(TRANSFORM versioned PREPEND --localize-symbol= OUTPUT_VARIABLE hide_defaults)
list(TRANSFORM versioned REPLACE ".+" "LINKER:--defsym=\\0=\\022" OUTPUT_VARIABLE alias_versions)
add_custom_command(OUTPUT ${public22} DEPENDS ${public} VERBATIM
                   COMMAND ${CMAKE_OBJCOPY} ${hide_defaults} ${public} ${public22})

add_library(spry_static STATIC ${public})
add_library(spry_shared SHARED ${public})
add_library(spry_mlir22 SHARED ${public22})
foreach(library spry_static spry_shared spry_mlir22)
  add_dependencies(${library} spry_join)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME spry LINKER_LANGUAGE C)
  target_link_libraries(${library} PRIVATE m)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/spry>)
endforeach()
set_target_properties(spry_static PROPERTIES EXPORT_NAME spry)
set_target_properties(spry_shared PROPERTIES EXPORT_NAME shared)
set_target_properties(spry_mlir22 PROPERTIES EXPORT_NAME mlir22 OUTPUT_NAME spry-mlir22)
target_link_options(spry_mlir22 PRIVATE ${alias_versions})
target_compile_definitions(spry_mlir22 INTERFACE SPRY_MLIR_VERSION=22)
include(CheckLinkerFlag)
check_linker_flag(C "LINKER:--fatal-warnings,-z,pack-relative-relocs" SPRY_HAVE_PACKED_RELOCATIONS)
foreach(library spry_shared spry_mlir22)
  set_target_properties(${library} PROPERTIES VERSION ${PROJECT_VERSION}
                                              SOVERSION ${PROJECT_VERSION_MAJOR})
  # A host that also loads a real MLIR must not capture the library's calls to its own mlir* names.
  target_link_options(${library} PRIVATE LINKER:-Bsymbolic-functions)
  if(SPRY_HAVE_PACKED_RELOCATIONS)
    target_link_options(${library} PRIVATE LINKER:-z,pack-relative-relocs)
  endif()
endforeach()
add_library(spry::spry ALIAS spry_static)
add_library(spry::shared ALIAS spry_shared)
add_library(spry::mlir22 ALIAS spry_mlir22)

# For spry-tblgen and the unit tests, which call internal functions.
add_library(spry_internal INTERFACE)
target_include_directories(spry_internal INTERFACE ${internal_includes})
if(use_lto)
  add_dependencies(spry_internal spry_join)
  target_link_libraries(spry_internal INTERFACE ${joined} m)
else()
  add_dependencies(spry_internal spry_objects)
  target_link_libraries(spry_internal INTERFACE $<TARGET_OBJECTS:spry_objects> m)
endif()

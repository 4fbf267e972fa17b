# The libraries: static, shared, and shared with MLIR 22's binary interface. src/ is compiled once
# for all of them.
find_path(SPRY_XXHASH_HEADERS xxhash.h DOC "xxHash's header (Debian: libxxhash-dev)")
if(NOT SPRY_XXHASH_HEADERS)
  message(FATAL_ERROR "Spry needs the header of xxHash. On Debian: apt-get install libxxhash-dev")
endif()
set(internal_includes ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include
    ${SPRY_XXHASH_HEADERS})

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/left_out.c$|^src/api/mlir22/")
if(NOT SPRY_MLIR)
  list(FILTER library_sources EXCLUDE REGEX "^src/(mlir/|api/mlir-c/|api/spry/intrinsics)")
  list(APPEND library_sources src/mlir/left_out.c)
endif()
if(NOT SPRY_TABLEGEN)
  list(FILTER library_sources EXCLUDE REGEX "^src/tablegen/")
  list(APPEND library_sources src/tablegen/left_out.c)
endif()
if(NOT SPRY_MATHS)
  set_property(SOURCE src/lower/fit/link_maths.c PROPERTY COMPILE_DEFINITIONS SPRY_WITHOUT_MATHS)
endif()

function(add_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE ${internal_includes})
  target_compile_options(${name} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
endfunction()
add_objects(spry_objects ${library_sources})

# What each library is made of. For MLIR 22's, these names must be free for src/api/mlir22/.
set(versioned mlirLLVMLinkageAttrGet mlirLLVMDICompileUnitAttrGet)
set(objects $<TARGET_OBJECTS:spry_objects>)
set(internal_objects ${objects})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  include(cmake/join.cmake)
else()
  add_objects(spry_renamed src/api/mlir-c/llvm_attrs.c)
  list(TRANSFORM versioned REPLACE ".+" "\\0=\\0Latest" OUTPUT_VARIABLE new_names)
  target_compile_definitions(spry_renamed PRIVATE ${new_names})
  set_target_properties(spry_renamed PROPERTIES EXCLUDE_FROM_ALL ON)
  set(objects22 $<FILTER:${objects},EXCLUDE,/mlir-c/llvm_attrs.c>
      $<TARGET_OBJECTS:spry_renamed>)
  set(maker spry_objects)
endif()

set(libraries spry_static spry_shared)
add_library(spry_static STATIC ${objects})
add_library(spry_shared SHARED ${objects})
set_target_properties(spry_static PROPERTIES EXPORT_NAME spry OUTPUT_NAME spry)
set_target_properties(spry_shared PROPERTIES EXPORT_NAME shared OUTPUT_NAME spry)
if(SPRY_MLIR)
  list(APPEND libraries spry_mlir22)
  add_library(spry_mlir22 SHARED ${objects22} src/api/mlir22/forms.c)
  set_target_properties(spry_mlir22 PROPERTIES EXPORT_NAME mlir22 OUTPUT_NAME spry-mlir22)
  target_compile_definitions(spry_mlir22 INTERFACE SPRY_MLIR_VERSION=22)
endif()

foreach(library ${libraries})
  add_dependencies(${library} ${maker})
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(${library} PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/spry>)
  get_target_property(name ${library} EXPORT_NAME)
  add_library(spry::${name} ALIAS ${library})
endforeach()

include(cmake/exports.cmake)

# For spry-tblgen and the unit tests, which call internal functions.
add_library(spry_internal INTERFACE)
target_include_directories(spry_internal INTERFACE ${internal_includes})
if(use_lto)
  add_dependencies(spry_internal spry_join)
else()
  add_dependencies(spry_internal spry_objects)
endif()
target_link_libraries(spry_internal INTERFACE ${internal_objects} m)

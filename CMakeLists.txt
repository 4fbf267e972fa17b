# Spry's libraries and commands. Sources are found by folder, so a new file needs no entry here.
cmake_minimum_required(VERSION 3.21)
project(spry VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Compiles LLVM IR and MLIR to SPIR-V")

option(SPRY_TESTS "Define the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(SPRY_INSTALL "Define the install rules and packages" ${PROJECT_IS_TOP_LEVEL})
option(SPRY_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
option(SPRY_LTO "Optimise across files in release builds with GCC" ON)
option(SPRY_STATIC_COMMAND "Link libc into the released command, which then starts sooner" ON)
option(SPRY_COVERAGE "Count executed lines for gcov" OFF)
option(SPRY_FUZZ "Build tests/fuzz with libFuzzer (needs clang)" OFF)
set(SPRY_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(GNUInstallDirs)
include(cmake/flags.cmake)
include(cmake/libraries.cmake)

# Commands. A debug build links the objects directly, which is quickest to rebuild.
file(GLOB command_sources CONFIGURE_DEPENDS tools/spry/*.c)
if(command_sources)
  add_executable(spry ${command_sources} tools/output.c)
  target_link_libraries(spry PRIVATE $<IF:$<CONFIG:Debug>,spry_internal,spry_static>)
  target_link_options(spry PRIVATE ${command_link_options})
  add_executable(spry::command ALIAS spry)
  set_target_properties(spry PROPERTIES EXPORT_NAME command)
  list(APPEND commands spry)
  configure_file(tools/spry-clspv spry-clspv COPYONLY) # it runs the spry beside it
endif()
file(GLOB tblgen_sources CONFIGURE_DEPENDS tools/spry-tblgen*.c)
if(tblgen_sources)
  add_executable(spry-tblgen ${tblgen_sources} tools/output.c)
  target_link_libraries(spry-tblgen PRIVATE spry_internal)
  add_executable(spry::tblgen ALIAS spry-tblgen)
  set_target_properties(spry-tblgen PROPERTIES EXPORT_NAME tblgen)
  list(APPEND commands spry-tblgen)
endif()

# A debug build makes the commands alone; a project that embeds Spry makes only what it uses.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT SPRY_INSTALL)
  set_target_properties(spry_objects spry_static spry_shared spry_mlir22 ${commands}
                        PROPERTIES EXCLUDE_FROM_ALL ON)
elseif(CMAKE_BUILD_TYPE STREQUAL "Debug")
  set_target_properties(spry_static spry_shared spry_mlir22 PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(SPRY_TESTS)
  include(cmake/tests.cmake)
endif()
if(SPRY_INSTALL)
  include(cmake/install.cmake)
endif()

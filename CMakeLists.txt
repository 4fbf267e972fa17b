# Spry's libraries and commands. Sources are found by folder, so a new file needs no entry here.
cmake_minimum_required(VERSION 3.21)
project(spry VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Compiles LLVM IR and MLIR to SPIR-V")

option(SPRY_TESTS "Define the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(SPRY_INSTALL "Define the install rules and packages" ${PROJECT_IS_TOP_LEVEL})
option(SPRY_MLIR "Read and write MLIR, and have its C API" ON)
option(SPRY_TABLEGEN "Load intrinsics from TableGen files, and build spry-tblgen" ON)
option(SPRY_MATHS "Have the maths library, for precise functions on Vulkan" ON)
option(SPRY_WERROR "Treat warnings as errors" OFF)
option(SPRY_LTO "Optimise across files in release builds with GCC" ON)
option(SPRY_STATIC_COMMAND "Link libc into the released command, which then starts sooner" ON)
option(SPRY_COVERAGE "Count executed lines for gcov" OFF)
option(SPRY_FUZZ "Build tests/fuzz with libFuzzer (needs clang)" OFF)
set(SPRY_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(GNUInstallDirs)
include(cmake/flags.cmake)
include(cmake/libraries.cmake)

add_library(spry_command_support OBJECT tools/output.c src/support/platform.c)
target_compile_definitions(spry_command_support PRIVATE SPRY_COMMAND)
target_include_directories(spry_command_support PRIVATE src)
target_link_options(spry_command_support INTERFACE $<$<PLATFORM_ID:Windows>:-municode>)

# A debug build links the objects directly, which is quickest to rebuild.
file(GLOB command_sources CONFIGURE_DEPENDS tools/spry/*.c)
add_executable(spry ${command_sources})
target_link_libraries(spry PRIVATE spry_command_support
                                   $<IF:$<CONFIG:Debug>,spry_internal,spry_static>)
target_link_options(spry PRIVATE ${command_link_options})
add_executable(spry::command ALIAS spry)
set_target_properties(spry PROPERTIES EXPORT_NAME command)
set(commands spry)
configure_file(tools/spry-clspv spry-clspv COPYONLY) # it runs the spry beside it

if(SPRY_TABLEGEN)
  add_executable(spry-tblgen tools/spry-tblgen.c)
  target_link_libraries(spry-tblgen PRIVATE spry_command_support spry_internal)
  add_executable(spry::tblgen ALIAS spry-tblgen)
  set_target_properties(spry-tblgen PROPERTIES EXPORT_NAME tblgen)
  list(APPEND commands spry-tblgen)
endif()

# A debug build for testing makes the commands alone; a project that embeds Spry makes only what it
# uses.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT SPRY_INSTALL)
  set_target_properties(spry_objects spry_command_support ${libraries} ${commands}
                        PROPERTIES EXCLUDE_FROM_ALL ON)
elseif(CMAKE_BUILD_TYPE STREQUAL "Debug" AND SPRY_TESTS)
  set_target_properties(${libraries} PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(SPRY_TESTS)
  include(cmake/tests.cmake)
endif()
if(SPRY_INSTALL)
  include(cmake/install.cmake)
  include(cmake/python.cmake)
endif()

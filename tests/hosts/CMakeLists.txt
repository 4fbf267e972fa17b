# Spry for another host, with programs that use each of its libraries. check.py builds this.
cmake_minimum_required(VERSION 3.21)
project(hosts C)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(SPRY_INSTALL ON CACHE BOOL "")
set(SPRY_WERROR ON CACHE BOOL "")
add_subdirectory(../.. library)

add_executable(compile_each compile_each.c)
target_link_libraries(compile_each spry::shared m)
add_executable(annotate ../api/mlir-c/Inputs/annotate.c)
target_link_libraries(annotate spry::spry)
add_executable(annotate22 ../api/mlir-c/Inputs/annotate.c)
target_link_libraries(annotate22 spry::mlir22)

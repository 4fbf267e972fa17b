# Someone else's project, which takes Spry from an installation or from a git URL.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(SPRY_URL)
  include(FetchContent)
  FetchContent_Declare(spry GIT_REPOSITORY ${SPRY_URL} GIT_TAG ${SPRY_TAG})
  FetchContent_MakeAvailable(spry)
else()
  find_package(spry 0.1 REQUIRED)
endif()

add_executable(embed embed.c)
target_link_libraries(embed spry::spry)
add_executable(embed_shared embed.c)
target_link_libraries(embed_shared spry::shared)

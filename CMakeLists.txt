cmake_minimum_required(VERSION 3.20)
project(spry VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Werror)
add_compile_definitions(_GNU_SOURCE)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(spry STATIC ${sources})
target_include_directories(spry PUBLIC include src)
target_link_libraries(spry PUBLIC m)

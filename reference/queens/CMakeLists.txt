# Builds build/queens:  cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.13)

project(queens C)
find_package(SDL2 REQUIRED)

set(GIVEN "${CMAKE_CURRENT_SOURCE_DIR}/../../student_template/queens/given")

# Every .c file in this folder is part of the program.
file(GLOB SOURCES CONFIGURE_DEPENDS *.c)

add_executable(queens ${SOURCES} "${GIVEN}/graphics.c")
target_compile_options(queens PRIVATE -std=gnu17 -Wall -Wextra -g)
target_include_directories(queens PRIVATE "${GIVEN}" ${SDL2_INCLUDE_DIRS})
target_link_libraries(queens PRIVATE ${SDL2_LIBRARIES} m)

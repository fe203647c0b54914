# A C project that uses an installed visc.
cmake_minimum_required(VERSION 3.25)
project(installed LANGUAGES C)

find_package(visc 1.0 REQUIRED)
add_executable(cull ../cull.c)
target_link_libraries(cull PRIVATE visc::visc)

enable_testing()
add_test(NAME cull COMMAND cull)

find_package(Catch2 REQUIRED)
find_package(Threads REQUIRED)

# Adds one Catch2 program, visc_NAME_tests, as one CTest test.
function(visc_add_tests name)
    set(target visc_${name}_tests)
    add_executable(${target} ${ARGN})
    visc_warnings(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(${target} PRIVATE VISC_CATCH_MAJOR=${Catch2_VERSION_MAJOR})
    target_link_libraries(${target} PRIVATE visc::visc Catch2::Catch2WithMain Threads::Threads)
    add_test(NAME ${name} COMMAND ${target})
endfunction()

foreach(part raster simplify scene tools)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
        add_subdirectory(${part})
    endif()
endforeach()

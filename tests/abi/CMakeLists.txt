# Plain C99 programs that see visc as its users do: through the shared library, where there is one.
function(visc_add_c_test name)
    add_executable(visc_${name} ${ARGN})
    visc_warnings(visc_${name})
    visc_exact_floats(visc_${name})
    set_target_properties(visc_${name} PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    target_link_libraries(visc_${name} PRIVATE $<IF:$<TARGET_EXISTS:visc::shared>,visc::shared,visc::static>)
    add_test(NAME ${name} COMMAND visc_${name})
endfunction()

visc_add_c_test(c99_header c99_header.c)
visc_add_c_test(fixed_scene fixed_scene.c)
visc_add_c_test(older_program older_program.c)
visc_add_c_test(struct_sizes struct_sizes.c)

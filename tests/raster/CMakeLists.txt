visc_add_tests(raster world.cpp reference.cpp damage.cpp random_world.cpp audit.cpp calls.cpp cases.cpp properties.cpp sameness.cpp)

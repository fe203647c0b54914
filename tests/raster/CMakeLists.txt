visc_add_tests(raster world.cpp reference.cpp cases.cpp)

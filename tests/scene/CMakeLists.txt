visc_add_tests(scene world.cpp groups.cpp occlusion.cpp)

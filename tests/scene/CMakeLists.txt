visc_add_tests(scene world.cpp model.cpp edits.cpp generated.cpp groups.cpp occlusion.cpp properties.cpp)

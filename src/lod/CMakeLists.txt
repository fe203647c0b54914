target_sources(visc_objects PRIVATE generated.cpp ladder.cpp names.cpp sphere.cpp ../api/lod.cpp)

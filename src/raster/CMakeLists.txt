target_sources(visc_objects PRIVATE
    arrangement.cpp clip.cpp faces.cpp lens.cpp occluder.cpp occluder_set.cpp painter.cpp picture.cpp seams.cpp sheets.cpp stage.cpp tiles.cpp ../api/picture.cpp)
visc_kernel_sources(kernel/table.cpp)

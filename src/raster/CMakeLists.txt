target_sources(visc_objects PRIVATE
    arrangement.cpp clip.cpp faces.cpp lens.cpp occluder.cpp occluder_set.cpp painter.cpp picture.cpp seams.cpp sheets.cpp stage.cpp tiles.cpp ../api/picture.cpp)
foreach(isa ${VISC_WIDE_ISAS} ${VISC_ISAS})
    target_sources(visc_kernels_${isa} PRIVATE kernel/table.cpp)
endforeach()

target_sources(visc_objects PRIVATE
    deviation.cpp edges.cpp merger.cpp near_weld.cpp parts.cpp simplify.cpp surface.cpp wedges.cpp weld.cpp
    ../api/simplify.cpp)
visc_kernel_sources(kernels.cpp merge_kernels.cpp rate_kernels.cpp)

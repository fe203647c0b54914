add_library(visc_culler MODULE visc_culler.cpp)
visc_warnings(visc_culler)
target_link_libraries(visc_culler PRIVATE visc::static)
set_target_properties(visc_culler PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)

visc_add_tool_library(visc_rewrite
    asset.cpp commands.cpp from_gltf.cpp from_obj.cpp levels.cpp progress.cpp rewrite.cpp to_gltf.cpp to_obj.cpp)
target_link_libraries(visc_rewrite PUBLIC visc_arguments visc_deps::json PRIVATE visc_deps::tinyobjloader)

# These sources spend their time in the JSON header, so they are compiled as one.
set_target_properties(visc_rewrite PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(asset.cpp commands.cpp from_gltf.cpp from_obj.cpp rewrite.cpp to_gltf.cpp
                            PROPERTIES UNITY_GROUP json)
if(NOT MSVC)
    target_compile_options(visc_rewrite PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()

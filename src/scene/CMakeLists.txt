target_sources(visc_objects PRIVATE
    box_tree.cpp camera.cpp draw_list.cpp edit_objects.cpp eye.cpp group.cpp inspect.cpp prepare.cpp
    level_picker.cpp mesh.cpp objects.cpp occluder_pass.cpp report.cpp scene.cpp settle.cpp visibility.cpp
    ../api/camera.cpp ../api/scene.cpp)

# The viewer's logic needs no window, so it is built and tested everywhere.
rekindle_client(viewer LIBRARIES rekindle_cli nlohmann_json::nlohmann_json)
if(REKINDLE_HAS_CUDA)
    target_link_libraries(rekindle_viewer PUBLIC CUDA::cudart_static)
endif()

if(REKINDLE_VIEWER)
    add_subdirectory(window)
endif()

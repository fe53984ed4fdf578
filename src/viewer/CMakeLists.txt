# The viewer's logic needs no window, so it is built and tested everywhere.
rekindle_client(viewer LIBRARIES rekindle_flags nlohmann_json::nlohmann_json)

if(REKINDLE_VIEWER)
    add_subdirectory(window)
endif()

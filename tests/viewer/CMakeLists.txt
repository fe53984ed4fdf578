rekindle_tests(viewer LIBRARIES rekindle_viewer nlohmann_json::nlohmann_json)
add_dependencies(viewer_tests programs)

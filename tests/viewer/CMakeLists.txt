find_package(nlohmann_json REQUIRED)
rekindle_tests(viewer USES viewer LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(viewer_tests programs)
target_compile_definitions(viewer_tests PRIVATE REKINDLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

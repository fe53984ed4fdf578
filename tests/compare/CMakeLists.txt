find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
rekindle_tests(compare USES cli LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml)
add_dependencies(compare_tests rekindle)
target_compile_definitions(compare_tests PRIVATE REKINDLE_PROGRAM="$<TARGET_FILE:rekindle>"
                           REKINDLE_BUNDLED="${PROJECT_SOURCE_DIR}/scenes")

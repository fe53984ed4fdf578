rekindle_tests(compare LIBRARIES rekindle_flags nlohmann_json::nlohmann_json pugixml::pugixml)
add_dependencies(compare_tests rekindle)

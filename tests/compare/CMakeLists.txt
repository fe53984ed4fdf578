find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
rekindle_tests(compare USES cli LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml)
add_dependencies(compare_tests rekindle)

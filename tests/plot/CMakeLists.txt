find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
rekindle_tests(plot USES output LIBRARIES pugixml::pugixml nlohmann_json::nlohmann_json)

rekindle_tests(plot LIBRARIES pugixml::pugixml nlohmann_json::nlohmann_json)

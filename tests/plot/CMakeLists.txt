find_package(pugixml REQUIRED)
rekindle_tests(plot USES output LIBRARIES pugixml::pugixml)

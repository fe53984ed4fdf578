find_package(nlohmann_json REQUIRED)
rekindle_tests(cli USES core LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(cli_tests rekindle)

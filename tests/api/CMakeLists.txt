rekindle_tests(api LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(api_tests rekindle ball)

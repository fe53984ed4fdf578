rekindle_module(dataset COLD LIBRARIES nlohmann_json::nlohmann_json)

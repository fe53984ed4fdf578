rekindle_module(report COLD FOLDERS compare LIBRARIES nlohmann_json::nlohmann_json)

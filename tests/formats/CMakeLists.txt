rekindle_tests(formats LIBRARIES PkgConfig::stb ZLIB::ZLIB nlohmann_json::nlohmann_json)

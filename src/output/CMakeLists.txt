rekindle_module(output LIBRARIES OpenEXR::OpenEXR ZLIB::ZLIB PkgConfig::stb
                                 nlohmann_json::nlohmann_json)

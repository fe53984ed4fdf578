rekindle_tests(pbrt LIBRARIES PkgConfig::stb ZLIB::ZLIB)

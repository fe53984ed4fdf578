rekindle_tests(media LIBRARIES PkgConfig::stb ZLIB::ZLIB)

rekindle_tests(output LIBRARIES OpenEXR::OpenEXR PkgConfig::stb ZLIB::ZLIB)
add_dependencies(output_tests rekindle)

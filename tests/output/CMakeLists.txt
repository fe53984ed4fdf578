rekindle_tests(output LIBRARIES OpenEXR::OpenEXR PkgConfig::stb)

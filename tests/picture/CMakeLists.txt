rekindle_tests(picture LIBRARIES OpenEXR::OpenEXR PkgConfig::stb)
add_dependencies(picture_tests rekindle)

rekindle_tests(import LIBRARIES OpenEXR::OpenEXR PkgConfig::stb)

find_package(OpenEXR REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
rekindle_tests(output USES output LIBRARIES OpenEXR::OpenEXR PkgConfig::stb)

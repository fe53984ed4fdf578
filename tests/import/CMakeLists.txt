find_package(OpenEXR REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
rekindle_tests(import USES import LIBRARIES OpenEXR::OpenEXR OpenMP::OpenMP_CXX PkgConfig::stb)

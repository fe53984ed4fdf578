find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
rekindle_tests(formats USES import LIBRARIES PkgConfig::stb ZLIB::ZLIB nlohmann_json::nlohmann_json)

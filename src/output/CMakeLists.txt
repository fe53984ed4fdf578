find_package(OpenEXR REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
rekindle_module(output SOURCES ${sources} USES render
                LIBRARIES OpenEXR::OpenEXR ZLIB::ZLIB nlohmann_json::nlohmann_json PkgConfig::stb)

find_package(OpenEXR REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

set(uses core)
if(TARGET rekindle_render)
    set(uses render)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
rekindle_module(output SOURCES ${sources} USES ${uses}
                LIBRARIES OpenEXR::OpenEXR ZLIB::ZLIB nlohmann_json::nlohmann_json PkgConfig::stb)

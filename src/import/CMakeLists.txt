find_package(OpenEXR REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
rekindle_module(import SOURCES ${sources} USES scene
                LIBRARIES OpenEXR::OpenEXR OpenMP::OpenMP_CXX PkgConfig::stb pugixml::pugixml
                          tinyobjloader::tinyobjloader_double ZLIB::ZLIB TinyGLTF::TinyGLTF
                          nlohmann_json::nlohmann_json PkgConfig::utf8proc)
target_compile_definitions(rekindle_import PRIVATE TINYOBJLOADER_USE_DOUBLE)

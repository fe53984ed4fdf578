find_package(tinyobjloader REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

rekindle_module(import FOLDERS gltf mitsuba obj pbrt ply
                LIBRARIES OpenEXR::OpenEXR PkgConfig::stb pugixml::pugixml ZLIB::ZLIB
                          tinyobjloader::tinyobjloader_double
                          nlohmann_json::nlohmann_json PkgConfig::utf8proc)
target_compile_definitions(rekindle_import PRIVATE TINYOBJLOADER_USE_DOUBLE)

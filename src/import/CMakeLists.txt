find_package(tinyobjloader REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET blosc>=1.16 draco libtiff-4>=4.5 libwebp)
find_package(meshoptimizer REQUIRED)

rekindle_module(import FOLDERS gltf mitsuba obj pbrt ply volume
                LIBRARIES OpenEXR::OpenEXR PkgConfig::stb pugixml::pugixml ZLIB::ZLIB
                          tinyobjloader::tinyobjloader_double
                          nlohmann_json::nlohmann_json PkgConfig::utf8proc
                          PkgConfig::codecs meshoptimizer::meshoptimizer)
target_compile_definitions(rekindle_import PRIVATE TINYOBJLOADER_USE_DOUBLE ZLIB_CONST)

# Debian has no libktx. CMAKE_PREFIX_PATH may name an installation of Khronos's KTX-Software.
find_package(Ktx QUIET)
if(Ktx_FOUND)
    target_link_libraries(rekindle_import PRIVATE KTX::ktx)
    target_compile_definitions(rekindle_import PRIVATE REKINDLE_HAS_KTX)
endif()

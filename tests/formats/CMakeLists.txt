pkg_check_modules(encoders REQUIRED IMPORTED_TARGET draco libtiff-4 libwebp)
find_package(meshoptimizer REQUIRED)
rekindle_tests(formats LIBRARIES PkgConfig::stb ZLIB::ZLIB nlohmann_json::nlohmann_json
                                 PkgConfig::encoders meshoptimizer::meshoptimizer)

rekindle_tests(files LIBRARIES OpenEXR::OpenEXR ZLIB::ZLIB)
add_dependencies(files_tests rekindle)

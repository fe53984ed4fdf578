# `cmake --install` and the CPack archive. The programs find everything from their own place, so the
# folders under the prefix are fixed, and the prefix may be moved.

# The build folder has the same layout, with its own copy of the scenes.
set(scenes share/rekindle/scenes)
if(IS_SYMLINK "${PROJECT_BINARY_DIR}/${scenes}")
    file(REMOVE "${PROJECT_BINARY_DIR}/${scenes}")
endif()
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/scenes" scenes/*)
foreach(file ${files})
    configure_file("scenes/${file}" "${scenes}/${file}" COPYONLY)
endforeach()

install(TARGETS rekindle RUNTIME DESTINATION bin)
install(TARGETS rekindle_library EXPORT Rekindle LIBRARY DESTINATION lib)
install(DIRECTORY include/ DESTINATION include)
install(EXPORT Rekindle NAMESPACE Rekindle:: FILE RekindleConfig.cmake DESTINATION lib/cmake/Rekindle)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(RekindleConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/RekindleConfigVersion.cmake" DESTINATION lib/cmake/Rekindle)
install(DIRECTORY scenes/ DESTINATION ${scenes})
install(FILES LICENSE NOTICES.md README.md DESTINATION share/doc/rekindle)
install(DIRECTORY assets docs examples DESTINATION share/doc/rekindle)

rekindle_install_notices(
    PACKAGES ${rekindle_packages} libglfw3-dev libimgui-dev libopenmpi-dev python3-glad
             fonts-roboto-unhinted
    OPTIONS DESTINATION share/doc/rekindle/licenses)

# The libraries that a machine may well lack. Those of the compiler, of MPI and of the window system
# must be the machine's own.
if(REKINDLE_BUNDLE_LIBRARIES)
    rekindle_programs(targets)
    set(programs "")
    foreach(program ${targets})
        string(APPEND programs " \"$<TARGET_FILE:${program}>\"")
    endforeach()
    install(CODE "set(programs ${programs})")
    install(CODE "set(library \"$<TARGET_FILE:rekindle_library>\")")
    install(CODE [[
        file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} LIBRARIES "${library}"
             RESOLVED_DEPENDENCIES_VAR libraries
             PRE_INCLUDE_REGEXES "^lib(OpenEXR|Iex|IlmThread|Imath|fmt|glfw|pugixml|stb|tinyobj|utf8proc)"
                                 "^lib(blosc|draco|ktx|lz4|snappy|meshoptimizer|sharpyuv|webp)"
                                 "^lib(tiff|deflate|jbig|jpeg|Lerc|lzma|zstd)"
             PRE_EXCLUDE_REGEXES ".")
        file(INSTALL ${libraries} DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/rekindle"
             FOLLOW_SYMLINK_CHAIN)]])
endif()

set(CPACK_GENERATOR TGZ)
string(TOLOWER "rekindle-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
if(CMAKE_CUDA_ARCHITECTURES STREQUAL "native")
    string(APPEND CPACK_PACKAGE_FILE_NAME "-own-gpu") # so that it cannot pass for one that serves all
endif()
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
include(CPack)

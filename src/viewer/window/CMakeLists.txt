# Only this program links a window system's libraries.
find_package(glfw3 3.3 QUIET)
find_path(OPENGL_HEADERS GL/gl.h)
pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
find_program(GLAD_PROGRAM glad)
foreach(weight Regular Medium)
    find_file(REKINDLE_FONT_${weight} Roboto-${weight}.ttf PATHS /usr/share/fonts
              PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF)
endforeach()
foreach(need glfw3_FOUND OPENGL_HEADERS imgui_FOUND GLAD_PROGRAM REKINDLE_FONT_Regular
        REKINDLE_FONT_Medium)
    if(NOT ${need})
        message(STATUS "Viewer: not built, since ${need} is not set (see docs/viewer.md)")
        return()
    endif()
endforeach()

set(glad "${CMAKE_CURRENT_BINARY_DIR}/glad")
add_custom_command(OUTPUT "${glad}/include/glad/gl.h"
    COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=3.3 --extensions=
            --out-path "${glad}" c --header-only)
add_custom_target(gl_loader DEPENDS "${glad}/include/glad/gl.h")

add_executable(rekindle-view)
rekindle_sources(rekindle-view)
add_dependencies(rekindle-view gl_loader)
target_include_directories(rekindle-view SYSTEM PRIVATE "${glad}/include")
target_link_libraries(rekindle-view PRIVATE rekindle_viewer glfw PkgConfig::imgui
                      nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
if(REKINDLE_HAS_CUDA)
    target_link_libraries(rekindle-view PRIVATE CUDA::cudart_static)
endif()
rekindle_optimize_lightly(rekindle-view)

set(shaders "${PROJECT_SOURCE_DIR}/shaders")
set_source_files_properties(embedded.cpp PROPERTIES
    OBJECT_DEPENDS "${shaders}/picture.vert;${shaders}/picture.frag"
    COMPILE_DEFINITIONS
    "SHADERS=\"${shaders}\";REGULAR_FONT=\"${REKINDLE_FONT_Regular}\";MEDIUM_FONT=\"${REKINDLE_FONT_Medium}\"")

install(TARGETS rekindle-view RUNTIME DESTINATION bin)

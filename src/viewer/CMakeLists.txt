# The viewer's logic needs no window, so it is built and tested everywhere.
find_package(nlohmann_json REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/kernels\\.cpp$")
rekindle_module(viewer SOURCES ${sources} KERNELS kernels.cpp USES cli
                LIBRARIES nlohmann_json::nlohmann_json)
target_compile_options(rekindle_viewer PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>)

if(REKINDLE_VIEWER)
    add_subdirectory(window)
endif()

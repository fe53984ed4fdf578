file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
rekindle_module(scene SOURCES ${sources} USES transport device)

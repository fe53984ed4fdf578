file(GLOB sources CONFIGURE_DEPENDS *.cpp)
rekindle_module(render SOURCES ${sources} USES schedule scene)

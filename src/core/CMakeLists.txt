rekindle_module(core SOURCES transform.cpp)
target_link_libraries(rekindle_core PUBLIC fmt::fmt)

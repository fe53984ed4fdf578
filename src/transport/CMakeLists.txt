rekindle_module(transport SOURCES path.cpp USES core)

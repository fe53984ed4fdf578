rekindle_module(api COLD LIBRARIES nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

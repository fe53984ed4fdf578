rekindle_module(api COLD FOLDERS dataset LIBRARIES nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

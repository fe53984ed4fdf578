find_package(CLI11 REQUIRED)
rekindle_client(cli LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(rekindle program/main.cpp)
target_link_libraries(rekindle PRIVATE rekindle_cli)

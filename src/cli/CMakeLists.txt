find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
rekindle_module(cli SOURCES ${sources} USES dataset import output
                LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)
# Nothing here is hot, and CLI11 takes long to optimize.
target_compile_options(rekindle_cli PRIVATE -O1)

add_executable(rekindle main.cpp)
target_link_libraries(rekindle PRIVATE rekindle_cli)

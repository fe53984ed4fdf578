find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
rekindle_module(dataset SOURCES ${sources} USES import output LIBRARIES nlohmann_json::nlohmann_json)
target_compile_options(rekindle_dataset PRIVATE -O1) # nothing here is hot

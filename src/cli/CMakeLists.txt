rekindle_client(cli LIBRARIES rekindle_flags)

add_executable(rekindle program/main.cpp)
target_link_libraries(rekindle PRIVATE rekindle_cli)

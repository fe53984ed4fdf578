# A project of its own, which needs only an installed Rekindle:
#
#     cmake -S examples -B /tmp/example -DCMAKE_PREFIX_PATH=~/.local && cmake --build /tmp/example
cmake_minimum_required(VERSION 3.25)
project(RekindleExample LANGUAGES CXX)

if(NOT TARGET Rekindle::Rekindle)
    find_package(Rekindle 0.1 REQUIRED)
endif()

add_executable(ball ball.cpp)
target_link_libraries(ball PRIVATE Rekindle::Rekindle)

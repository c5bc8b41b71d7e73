cmake_minimum_required(VERSION 3.25)
project(CommonwealthOnline VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(CTest)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

cwo_add_folders(src)
if(BUILD_TESTING)
    include(cmake/Tests.cmake)
    cwo_add_folders(tests)
endif()

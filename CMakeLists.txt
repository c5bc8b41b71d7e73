cmake_minimum_required(VERSION 3.25)
project(CommonwealthOnline VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(BUILD_TESTING "Build the tests and benchmarks" ON)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

cwo_add_folders(src)
cwo_gather_programs()

if(CWO_SANITIZE MATCHES fuzzer)
    cwo_add_folder_if_present(fuzz)
elseif(BUILD_TESTING)
    enable_testing()
    include(cmake/Tests.cmake)
    cwo_add_folders(tests)
    if(NOT WIN32 AND NOT CWO_SANITIZE)
        find_package(benchmark REQUIRED)
        cwo_dependency(benchmark benchmark::benchmark)
        cwo_add_folder_if_present(bench)
    endif()
endif()

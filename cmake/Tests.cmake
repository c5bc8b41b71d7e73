include(GoogleTest)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
cwo_dependency(gtest GTest::gmock GTest::gtest_main)
cwo_dependency(rapidcheck rapidcheck)

# The current folder as the GoogleTest program NAME_test. Its tests carry the label NAME.
function(cwo_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_test ${sources})
    target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_test PRIVATE ${arg_USES} deps::gtest)
    target_compile_definitions(${name}_test PRIVATE CWO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    cwo_strict(${name}_test)
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${name} TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

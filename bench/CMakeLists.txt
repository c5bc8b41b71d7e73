add_executable(frame_bench frame.cpp)
target_include_directories(frame_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(frame_bench PRIVATE cwo_sim deps::benchmark)
cwo_strict(frame_bench)

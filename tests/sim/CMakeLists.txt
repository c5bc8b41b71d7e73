if(WIN32)
    return()
endif()

add_library(sim_audit STATIC audit/audit.cpp)
target_include_directories(sim_audit PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(sim_audit PUBLIC cwo_sim)
cwo_strict(sim_audit)

cwo_test(sim USES sim_audit)
add_subdirectory(faults)

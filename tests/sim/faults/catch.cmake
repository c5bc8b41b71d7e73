# cmake -DPROGRAM=file -DBUG=name -P catch.cmake succeeds only if that build of the simulation finds a failing seed.
execute_process(COMMAND ${PROGRAM} 1 500 OUTPUT_VARIABLE output RESULT_VARIABLE status)
if(NOT status EQUAL 1 OR NOT output MATCHES "^(seed [^\n]*)")
    message(FATAL_ERROR "The simulation missed ${BUG} (status ${status}): ${output}")
endif()
message("Caught ${BUG}: ${CMAKE_MATCH_1}")

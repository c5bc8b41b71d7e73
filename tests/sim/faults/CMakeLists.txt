if(CWO_SANITIZE STREQUAL thread)
    return()
endif()

add_library(fault_scenario OBJECT event_ledger.cpp main.cpp ordeal.cpp party.cpp restless_player.cpp troubles.cpp)
target_link_libraries(fault_scenario PUBLIC sim_audit)
cwo_strict(fault_scenario)

add_executable(fault_simulation)
target_link_libraries(fault_simulation PRIVATE fault_scenario)

if(CWO_SANITIZE OR NOT CMAKE_BUILD_TYPE STREQUAL Release)
    set(seeds 30)
else()
    set(seeds 500)
endif()
add_test(NAME fault_simulation COMMAND fault_simulation 1 ${seeds})
set_tests_properties(fault_simulation PROPERTIES LABELS sim TIMEOUT 600)

# The target planted_bugs shows that the simulation can fail. Each bug is built into a copy of one source, whose folder
# is linked ahead of the true library.
add_custom_target(planted_bugs)
function(cwo_plant_bug name file right wrong)
    get_filename_component(folder ${file} DIRECTORY)
    get_target_property(sources cwo_${folder} SOURCES)
    list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/src/${file})
    add_custom_command(OUTPUT ${name}.cpp DEPENDS ${PROJECT_SOURCE_DIR}/src/${file} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DFROM=${PROJECT_SOURCE_DIR}/src/${file} -DTO=${name}.cpp
            "-DRIGHT=${right}" "-DWRONG=${wrong}" -P ${CMAKE_CURRENT_SOURCE_DIR}/plant.cmake)
    add_executable(${name} EXCLUDE_FROM_ALL ${sources} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(${name} PRIVATE fault_scenario)
    add_custom_target(catch_${name} VERBATIM COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}> -DBUG=${name}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/catch.cmake)
    add_dependencies(planted_bugs catch_${name})
endfunction()

cwo_plant_bug(client_keeps_leavers client/player_table.cpp
    "entries_.erase(position_of(id))" "position_of(id)")
cwo_plant_bug(relay_forgets_change_of_gear relay/player.cpp
    "revised_[index] = revision_" "revised_[index] = part.tag == 2 && revised_[index] != 0 ? revised_[index] : revision_")
cwo_plant_bug(controller_ignores_rebuilt_3d proxy/proxy.cpp
    "animator_.restart(now)" "if (last_move_ == Instant{}) animator_.restart(now)")
cwo_plant_bug(controller_keeps_a_proxy_in_its_frame proxy/armor_entry.cpp
    "attempts) : Verdict::replace_actor" "attempts) : Verdict::carry_on")
cwo_plant_bug(relay_drops_lines_for_a_slow_reader relay/hub.cpp
    "if (!session.playing()) return" "if (!session.playing() || (session.outbox.backlog() > 0 && line->size() > 100)) return")

file(GLOB generator CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/esp/*.py)
set(description ${CMAKE_CURRENT_SOURCE_DIR}/CommonwealthOnline.toml)
set(plugin ${PROJECT_BINARY_DIR}/CommonwealthOnline.esp)

add_custom_command(OUTPUT ${plugin} DEPENDS ${description} ${generator}
    COMMAND /usr/bin/python3 -B -m esp ${description} ${plugin}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools VERBATIM)
add_custom_target(esp ALL DEPENDS ${plugin})
add_dependencies(programs esp)

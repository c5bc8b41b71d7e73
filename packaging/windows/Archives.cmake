# Each component becomes one zip.
set(CPACK_GENERATOR ZIP)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)

# Names the zip of COMPONENT, and puts its README and the notices in FOLDER.
macro(cwo_archive component name folder)
    string(TOUPPER ${component} upper_case)
    set(CPACK_ARCHIVE_${upper_case}_FILE_NAME ${name}-${PROJECT_VERSION})
    configure_file(windows/${component}.txt ${component}/README.txt @ONLY NEWLINE_STYLE CRLF)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${component}/README.txt ${notices}
        DESTINATION ${folder} COMPONENT ${component})
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME LICENSE.txt DESTINATION ${folder} COMPONENT ${component})
endmacro()

# The root of a mod is the game's Data folder, which all mods share; so each keeps its texts in a folder of its own.
cwo_archive(mod CommonwealthOnline Docs/CommonwealthOnline)
install(TARGETS CommonwealthOnline
    RUNTIME DESTINATION F4SE/Plugins COMPONENT mod
    LIBRARY DESTINATION F4SE/Plugins COMPONENT mod)
# Settings are shipped only as examples, so that unpacking an update overwrites nobody's own.
install(FILES ${PROJECT_SOURCE_DIR}/src/plugin/CommonwealthOnline.toml RENAME CommonwealthOnline.example.toml
    DESTINATION F4SE/Plugins COMPONENT mod)
install(FILES ${PROJECT_SOURCE_DIR}/src/plugin/commonwealth_online.h DESTINATION Docs/CommonwealthOnline COMPONENT mod)
install(FILES ${PROJECT_SOURCE_DIR}/docs/playing.md DESTINATION Docs/CommonwealthOnline COMPONENT mod)

cwo_archive(test_cells CommonwealthOnline-TestCells Docs/CommonwealthOnline-TestCells)
install(FILES ${PROJECT_BINARY_DIR}/CommonwealthOnline.esp DESTINATION . COMPONENT test_cells)

cwo_archive(server CommonwealthOnline-Server CommonwealthOnline-Server)
install(TARGETS cwo RUNTIME DESTINATION CommonwealthOnline-Server COMPONENT server)
install(FILES server.toml RENAME server.example.toml DESTINATION CommonwealthOnline-Server COMPONENT server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/samples DESTINATION CommonwealthOnline-Server
    COMPONENT server)

# Installed as plain files, these are not stripped.
cwo_archive(symbols CommonwealthOnline-Symbols CommonwealthOnline-Symbols)
foreach(target CommonwealthOnline cwo)
    install(FILES $<TARGET_FILE:${target}> RENAME $<TARGET_FILE_NAME:${target}>.debug
        DESTINATION CommonwealthOnline-Symbols COMPONENT symbols)
endforeach()

install(TARGETS cwo RUNTIME DESTINATION bin)
install(FILES server.toml DESTINATION share/commonwealth-online)

set(docs share/doc/commonwealth-online)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright DESTINATION ${docs})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${notices} DESTINATION ${docs})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/samples DESTINATION ${docs})
install(FILES server.toml ${PROJECT_SOURCE_DIR}/src/plugin/commonwealth_online.h DESTINATION ${docs}/examples)
install(SCRIPT debian/InstallService.cmake)

# Debian requires an address, and the project has none: mail to a name under .invalid reaches nobody.
set(CPACK_PACKAGE_CONTACT "Commonwealth Online contributors <nobody@commonwealth-online.invalid>" CACHE STRING
    "The maintainer of the .deb, as NAME <ADDRESS>")
configure_file(debian/changelog.in changelog @ONLY)
install(CODE "set(program [[$<TARGET_FILE:cwo>]])
    set(version ${PROJECT_VERSION})
    set(changelog [[${CMAKE_CURRENT_BINARY_DIR}/changelog]])")
install(SCRIPT debian/InstallManual.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "server and tools for Fallout 4 multiplayer")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Commonwealth Online lets players see and roam with each other in Fallout 4.
This package holds cwo: the server with its live map, a client that watches a
session, bots, and replay. It is an independent, unofficial project.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
foreach(file postinst prerm postrm)
    list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/${file})
endforeach()

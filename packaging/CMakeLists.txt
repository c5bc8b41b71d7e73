# What `cmake --install` installs, and what cpack makes of it.
include(Notices.cmake)
set(notices ${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt)
cwo_write_notices(${notices})

set(CPACK_PACKAGE_NAME commonwealth-online)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
if(WIN32)
    include(windows/Archives.cmake)
else()
    include(debian/Package.cmake)
endif()
include(CPack)

# Only the Windows build compiles its libraries itself.
if(WIN32)
    cwo_test(dependencies WINDOWS USES deps::sodium deps::fmt)
endif()

# Adds every folder under PARENT that has a CMakeLists.txt.
function(cwo_add_folders parent)
    file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(folder ${list} DIRECTORY)
        add_subdirectory(${folder})
    endforeach()
endfunction()

function(cwo_add_folder_if_present folder)
    file(GLOB list CONFIGURE_DEPENDS ${folder}/CMakeLists.txt)
    if(list)
        add_subdirectory(${folder})
    endif()
endfunction()

function(cwo_strict target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers -Werror
        $<$<CXX_COMPILER_ID:Clang>:-Wno-sign-conversion>)
endfunction()

# The current folder as the static library cwo_NAME. USES shows in its headers; PRIVATE does not.
function(cwo_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(cwo_${name} STATIC ${sources})
    target_include_directories(cwo_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(cwo_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
    cwo_strict(cwo_${name})
endfunction()

# Gathers what users run, the targets cwo and CommonwealthOnline, at the top of the build tree and under one target.
function(cwo_gather_programs)
    add_custom_target(programs)
    foreach(target cwo CommonwealthOnline)
        if(TARGET ${target})
            set_target_properties(${target} PROPERTIES PREFIX ""
                RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
            add_dependencies(programs ${target})
        endif()
    endforeach()
endfunction()

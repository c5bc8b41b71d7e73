# Gathers the notices of the libraries from the Debian packages that they were built from, so that the two agree.
function(cwo_write_notices file)
    set(packages libsodium-dev libglm-dev libfmt-dev libspdlog-dev libcli11-dev libtomlplusplus-dev libminiupnpc-dev
        libjs-leaflet)
    string(CONCAT text "Commonwealth Online ${PROJECT_VERSION} contains, or links to, the software below.\n\n"
        "Boost (Asio, Beast, JSON and what they use), under the Boost Software License 1.0:\n"
        "https://www.boost.org/LICENSE_1_0.txt\n\n"
        "GCC's libstdc++, libgcc and libssp, under the GNU GPL 3 with the GCC Runtime Library Exception 3.1:\n"
        "https://www.gnu.org/licenses/gcc-exception-3.1.html\n\n"
        "On Windows the libraries are built into the programs. Only the DLL has Dear ImGui, and only cwo has CLI11,\n"
        "Leaflet and the landmarks.\n\n"
        "The other notices are those of Debian's packages, whole, so they also cover files that are not used here.\n")
    if(WIN32)
        list(APPEND packages libimgui-dev mingw-w64-common)
    endif()
    string(REPEAT "=" 79 rule)
    file(READ ${PROJECT_SOURCE_DIR}/src/catalog/landmarks.txt credit)
    string(APPEND text "\n${rule}\nLandmarks\n${rule}\n\n${credit}")
    foreach(package IN LISTS packages)
        set(notice "Not built from Debian's package: see the licence of the copy that was used.\n")
        if(EXISTS /usr/share/doc/${package}/copyright)
            file(READ /usr/share/doc/${package}/copyright notice)
        endif()
        string(APPEND text "\n${rule}\n${package}\n${rule}\n\n${notice}")
    endforeach()
    if(WIN32)
        # Dear ImGui embeds this font, which Debian's notice leaves out.
        string(APPEND text "\n${rule}\nProggyClean, the font built into Dear ImGui\n${rule}\n\n"
            "Copyright (c) 2004, 2005 Tristan Grimmer\n"
            "Under the MIT licence, whose text is given above as \"Expat\" in the notice of libimgui-dev.\n")
    endif()
    file(WRITE ${file} "${text}")
endfunction()

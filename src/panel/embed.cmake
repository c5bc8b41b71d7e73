# Writes OUTPUT, a C++ file that defines panel::assets() with the content of FILES.
set(entries "")
foreach(file IN LISTS FILES)
    get_filename_component(name "${file}" NAME)
    file(READ "${file}" hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND entries "        {\"${name}\", \"${escaped}\"sv},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"panel/assets.hpp\"

std::span<const cwo::panel::Asset> cwo::panel::assets() {
    using namespace std::string_view_literals;
    static constexpr Asset all[] = {
${entries}    };
    return all;
}
")

#pragma once

#include <string>
#include <string_view>
#include <vector>

// Cuts up TOML as it was written, so that a file can be changed without losing its comments. toml++ keeps none.
namespace cwo::store {

// Each part is UTF-8, and ends with a newline.
struct SplitToml {
    std::string top;                    // What comes before the first section.
    std::vector<std::string> sections;  // Each starts with the blank lines before its [[heading]].
};

// `bytes` is valid TOML in any encoding that we read.
SplitToml split_sections(std::string_view bytes);

// Whether there is a [ outside the comments.
bool has_list(std::string_view text);

// All the comments, one to a line.
std::string comments_in(std::string_view bytes);

}  // namespace cwo::store

#include "store/sections.hpp"

#include <algorithm>
#include <sstream>

#include "model/text.hpp"
#include "store/text_decoder.hpp"

namespace cwo::store {
namespace {

std::string_view comment_of(std::string_view line) {
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char next = line[at];
        if (quote == 0 && next == '#') return line.substr(at);
        if (quote == '"' && next == '\\')
            ++at;
        else if (next == quote)
            quote = 0;
        else if (quote == 0 && (next == '"' || next == '\''))
            quote = next;
    }
    return {};
}

}  // namespace

SplitToml split_sections(std::string_view bytes) {
    SplitToml split;
    std::string blanks;
    std::istringstream lines(decode_text(bytes));
    for (std::string line; std::getline(lines, line);) {
        if (trimmed(line).starts_with("[[")) split.sections.emplace_back();
        blanks += line + '\n';
        if (trimmed(line).empty()) continue;
        (split.sections.empty() ? split.top : split.sections.back()) += blanks;
        blanks.clear();
    }
    return split;
}

bool has_list(std::string_view text) {
    return std::ranges::count(text, '[') > std::ranges::count(comments_in(text), '[');
}

std::string comments_in(std::string_view bytes) {
    std::string comments;
    std::istringstream lines(decode_text(bytes));
    for (std::string line; std::getline(lines, line);)
        if (const std::string_view comment = comment_of(line); !comment.empty()) (comments += comment) += '\n';
    return comments;
}

}  // namespace cwo::store

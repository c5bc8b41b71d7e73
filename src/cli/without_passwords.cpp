#include "cli/without_passwords.hpp"

#include <algorithm>
#include <ranges>

#include "model/text.hpp"

namespace cwo::cli {
namespace {

// A word may be an invite, or either half of one that a line break cut in two.
std::string without_password(std::string word) {
    constexpr std::string_view scheme = "cwo:/";
    const auto at = word.rfind('@');
    const auto scheme_at = lower_case(word).find(scheme);
    if (scheme_at == std::string::npos)
        return word.find('#', at) == std::string::npos ? word : word.replace(0, at, "...");
    const auto start = std::min(word.find_first_not_of('/', scheme_at + scheme.size()), word.size());
    if (at != std::string::npos && at >= start) return word.replace(start, at - start, "...");
    return word[start] == ':' ? word.replace(start, std::string::npos, "...") : word;
}

}  // namespace

std::string without_passwords(std::string_view error) {
    std::string text;
    for (const auto word : std::views::split(error, ' ')) text += without_password({word.begin(), word.end()}) + ' ';
    if (!text.empty()) text.pop_back();
    return text;
}

}  // namespace cwo::cli

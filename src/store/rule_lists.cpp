#include "store/rule_lists.hpp"

#include <algorithm>
#include <array>

#include "model/limits.hpp"
#include "store/config.hpp"
#include "store/sections.hpp"
#include "wire/keys.hpp"

namespace cwo::store {
namespace {

struct RuleFile {
    const char* name;
    const char* section;
    const char* entries;
    const char* purpose;
    const char* remedy;
};

constexpr std::array<RuleFile, 3> rule_files{{
    {"bans.toml", "ban", "bans", "who is kept out", "Mend it, or delete it to lift every ban."},
    {"mutes.toml", "mute", "mutes", "who may not chat", "Mend it, or delete it to lift every mute."},
    {"allowed.toml", "allowed", "entries", "who needs no approval",
     "Mend it, or delete it to approve everyone afresh."},
}};

Settings rule_settings(Rule& rule, const NetworkNamer& network_named) {
    return {identity_setting("identity", rule.identity),
            text("address", [&](const std::string& address) { rule.network = network_named(address); }),
            text("name", rule.name, limits::name_bytes),
            text("reason", rule.reason, limits::message_bytes),
            {"expires", Setting::Date{[&rule](Instant time) { rule.expires = time; }}}};
}

std::vector<Rule> parse_rules(const RuleFile& kind, std::string_view bytes, const Path& file,
                              const NetworkNamer& network_named) {
    std::vector<Rule> rules;
    const auto next_rule = [&] { return rule_settings(rules.emplace_back(), network_named); };
    parse_stored_file(bytes, file, {{kind.section, Setting::Sections{max_rules, next_rule}}}, kind.remedy);
    for (std::size_t index = 0; index < rules.size(); ++index) {
        if (rules[index].identity || !rules[index].network.empty()) continue;
        throw FileError(fmt::format("Damaged file {}: {} number {} has neither an identity nor an address. {}",
                                    to_utf8(file), kind.section, index + 1, kind.remedy));
    }
    return rules;
}

std::string rule_section(const RuleFile& kind, const Rule& rule) {
    std::string section = fmt::format("\n[[{}]]\n", kind.section);
    if (rule.identity) section += text_line("identity", wire::key_to_text(*rule.identity));
    section += text_line("address", rule.network) + text_line("name", rule.name) + text_line("reason", rule.reason);
    return rule.expires ? section + time_line("expires", *rule.expires) : section;
}

std::string print_rules(const RuleFile& kind, const std::vector<Rule>& rules, const std::vector<Rule>& old,
                        std::string_view old_bytes) {
    if (rules.size() > max_rules)
        throw FileError(fmt::format("{} is full, at {} {}. Lift some first.", kind.name, max_rules, kind.entries));
    const SplitToml written = split_sections(old_bytes);
    // A list that was written inline, as ban = [...], is written afresh in sections.
    const bool keeps_layout = written.sections.size() == old.size() && !old_bytes.empty() && !has_list(written.top);
    std::string content =
        keeps_layout ? written.top
                     : stored_file_header(fmt::format("{}. `expires` is a date or Unix seconds.", kind.purpose)) +
                           comments_in(old_bytes);
    // An edit only removes entries and adds others at the end, so one pass finds those that stay.
    auto next = rules.begin();
    for (std::size_t index = 0; keeps_layout && index < old.size(); ++index) {
        const bool stays = next != rules.end() && *next == old[index];
        content += stays ? written.sections[index] : comments_in(written.sections[index]);
        if (stays) ++next;
    }
    for (; next != rules.end(); ++next) content += rule_section(kind, *next);
    return content;
}

}  // namespace

SharedList<Rule> rule_list(const Path& data_folder, RuleKind kind, const NetworkNamer& network_named) {
    const RuleFile& file = rule_files.at(static_cast<std::size_t>(kind));
    return {data_folder / file.name,
            {[file, network_named](std::string_view bytes, const Path& path) {
                 return parse_rules(file, bytes, path, network_named);
             },
             std::bind_front(print_rules, file)}};
}

}  // namespace cwo::store

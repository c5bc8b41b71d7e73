#include "store/bans.hpp"

#include "model/limits.hpp"
#include "store/config.hpp"
#include "store/stored_file.hpp"
#include "wire/keys.hpp"

namespace cwo::store {
namespace {

constexpr const char* ban_file_name = "bans.toml";

Settings ban_settings(Ban& ban, const NetworkNamer& network_named) {
    const auto take_expiry = [&ban](std::int64_t seconds) { ban.expires = Instant{std::chrono::seconds(seconds)}; };
    return {key_setting("identity", [&ban](const PublicKey& key) { ban.identity = key; }),
            text("address", [&](const std::string& address) { ban.network = network_named(address); }),
            text("name", ban.name, limits::name_bytes),
            text("reason", ban.reason, limits::message_bytes),
            {"expires", Setting::Integer{0, static_cast<std::int64_t>(limits::unix_seconds), take_expiry}}};
}

std::string ban_section(const Ban& ban) {
    std::string section = "\n[[ban]]\n";
    if (ban.identity) section += fmt::format("identity = \"{}\"\n", wire::key_to_text(*ban.identity));
    if (!ban.network.empty()) section += fmt::format("address = {}\n", quoted_toml(ban.network));
    section += fmt::format("name = {}\nreason = {}\n", quoted_toml(ban.name), quoted_toml(ban.reason));
    if (ban.expires) {
        const auto seconds = std::chrono::ceil<std::chrono::seconds>(ban.expires->time_since_epoch());
        section += fmt::format("expires = {}\n", seconds.count());
    }
    return section;
}

}  // namespace

std::vector<Ban> load_bans(const Path& data_folder, const NetworkNamer& network_named) {
    const Path file = data_folder / ban_file_name;
    constexpr std::string_view remedy = "Mend it, or delete it to lift every ban.";
    std::vector<Ban> bans;
    const auto next_ban = [&] { return ban_settings(bans.emplace_back(), network_named); };
    read_stored_file(file, {{"ban", Setting::Sections{max_bans, next_ban}}}, remedy);
    for (std::size_t index = 0; index < bans.size(); ++index) {
        if (bans[index].identity || !bans[index].network.empty()) continue;
        throw FileError(fmt::format("Damaged file {}: ban number {} has neither an identity nor an address. {}",
                                    to_utf8(file), index + 1, remedy));
    }
    return bans;
}

void save_bans(const Path& data_folder, const std::vector<Ban>& bans) {
    const Path file = data_folder / ban_file_name;
    if (bans.size() > max_bans) {
        throw FileError(fmt::format("{} is full, at {} bans. Lift some first.", to_utf8(file), max_bans));
    }
    std::string content = stored_file_header("who is kept out. `expires` is in Unix seconds.");
    for (const Ban& ban : bans) content += ban_section(ban);
    replace_private_file(file, content);
}

}  // namespace cwo::store

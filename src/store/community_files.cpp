#include "store/community_files.hpp"

#include <limits>

#include "model/limits.hpp"
#include "store/config.hpp"
#include "wire/keys.hpp"

namespace cwo::store {
namespace {

constexpr std::int64_t highest_count = std::numeric_limits<std::uint32_t>::max();

Setting unix_time(std::string key, Instant& time) {
    const auto take = [&time](std::int64_t seconds) { time = Instant{std::chrono::seconds(seconds)}; };
    return {std::move(key), Setting::Integer{0, static_cast<std::int64_t>(limits::unix_seconds), take}};
}

std::string flag_line(std::string_view key, bool value) { return value ? fmt::format("{} = true\n", key) : ""; }

Settings keys_of(Visitor& visitor) {
    return {identity_setting("identity", visitor.identity),
            text("guest", visitor.guest, limits::name_bytes),
            text_list("names", visitor.names, Visitor::max_names),
            text("address", visitor.network, limits::name_bytes),
            flag("loopback", visitor.loopback),
            flag("only_waited", visitor.only_waited),
            unix_time("first_seen", visitor.first_seen),
            unix_time("last_seen", visitor.last_seen),
            integer("visits", visitor.visits, 0, highest_count),
            integer("kicks", visitor.kicks, 0, highest_count),
            integer("bans", visitor.bans, 0, highest_count)};
}

std::string lines_of(const Visitor& visitor) {
    std::string lines = visitor.identity ? text_line("identity", wire::key_to_text(*visitor.identity))
                                         : text_line("guest", visitor.guest);
    // One a line, since the reader limits the dots in a line.
    lines += "names = [\n";
    for (const std::string& name : visitor.names) lines += fmt::format("  {},\n", quoted_toml(name));
    return lines + "]\n" + text_line("address", visitor.network) + flag_line("loopback", visitor.loopback) +
           flag_line("only_waited", visitor.only_waited) + time_line("first_seen", visitor.first_seen) +
           time_line("last_seen", visitor.last_seen) +
           fmt::format("visits = {}\nkicks = {}\nbans = {}\n", visitor.visits, visitor.kicks, visitor.bans);
}

Settings keys_of(Action& action) {
    return {unix_time("time", action.time),
            text("by", action.by, limits::name_bytes),
            text("action", action.action, limits::name_bytes),
            text("text", action.text, Action::max_text_bytes),
            text("reason", action.reason, limits::message_bytes),
            text("person", action.person, limits::name_bytes),
            text("address", action.network, limits::name_bytes)};
}

std::string lines_of(const Action& action) {
    return time_line("time", action.time) + text_line("by", action.by) + text_line("action", action.action) +
           text_line("text", action.text) + text_line("reason", action.reason) + text_line("person", action.person) +
           text_line("address", action.network);
}

Settings keys_of(Moderator& moderator) {
    return {required(text("name", moderator.name, Moderator::max_name_bytes)),
            required(key_setting("token_hash", [&](const PublicKey& hash) { moderator.token_hash = hash; })),
            unix_time("created", moderator.created), flag("revoked", moderator.revoked)};
}

std::string lines_of(const Moderator& moderator) {
    return text_line("name", moderator.name) + text_line("token_hash", wire::key_to_text(moderator.token_hash)) +
           time_line("created", moderator.created) + flag_line("revoked", moderator.revoked);
}

template <typename Entry>
SharedList<Entry> list_in(Path file, const char* section, const char* purpose, const char* remedy) {
    using Entries = std::vector<Entry>;
    const auto parse = [=](std::string_view bytes, const Path& path) {
        Entries entries;
        const auto next = [&] { return keys_of(entries.emplace_back()); };
        parse_stored_file(bytes, path, {{section, Setting::Sections{Entry::max_count, next}}}, remedy);
        return entries;
    };
    const auto print = [=](const Entries& entries, const Entries& /*old*/, std::string_view old_bytes) {
        std::string content = stored_file_header(fmt::format("{}. The server rewrites it, without comments.", purpose));
        // Growing by doubling would leave megabytes of freed blocks behind a full history.
        content.reserve(old_bytes.size() + (old_bytes.size() / 16));
        for (const Entry& entry : entries) content += fmt::format("\n[[{}]]\n{}", section, lines_of(entry));
        return content;
    };
    return {std::move(file), {parse, print}};
}

}  // namespace

SharedList<Visitor> visitor_list(const Path& data_folder) {
    return list_in<Visitor>(data_folder / "history.toml", "visitor", "who has been here",
                            "Mend it, or delete it to forget who has been here.");
}

SharedList<Action> action_list(const Path& data_folder) {
    return list_in<Action>(data_folder / "actions.toml", "action", "who did what",
                           "Mend it, or delete it to start a new record.");
}

SharedList<Moderator> moderator_list(const Path& data_folder) {
    return list_in<Moderator>(data_folder / "moderators.toml", "moderator", "whose links open the panel",
                              "Mend it, or delete it to end every moderator's link.");
}

}  // namespace cwo::store

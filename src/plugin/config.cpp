#include "plugin/config.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "store/config.hpp"

namespace cwo::plugin {
namespace {

constexpr std::size_t max_solo_cells = 256;

struct KeySetting {
    std::string_view key;
    Hotkey& value;
    bool written = false;
};

store::Setting hotkey_setting(KeySetting& setting) {
    return store::text(std::string(setting.key), [&setting](const std::string& name) {
        setting.value = parse_hotkey(name);
        setting.written = true;
    });
}

// A config from before the later keys existed may use their defaults for the first two, and still works.
void settle_clashes(std::span<KeySetting> keys, std::string_view file_name) {
    constexpr std::size_t first_keys = 2;
    for (std::size_t later = 1; later < keys.size(); ++later) {
        KeySetting& setting = keys[later];
        for (const KeySetting& earlier : keys.first(later)) {
            if (setting.value.code == 0 || setting.value != earlier.value) continue;
            if (setting.written || later < first_keys)
                throw store::ConfigError(
                    fmt::format("{}: {} and {} are both {}", file_name, earlier.key, setting.key, setting.value.name));
            log::info("{} is in use, so {} has no key", setting.value.name, setting.key);
            setting.value = parse_hotkey("none");
        }
    }
}

store::Setting emote_setting(proxy::Gesture& emote) {
    return store::text("emote", [&emote](const std::string& name) {
        std::vector<std::string_view> emotes;
        std::ranges::copy_if(proxy::gesture_names, std::back_inserter(emotes),
                             [](auto each) { return proxy::emote_named(each).has_value(); });
        emote = *proxy::emote_named(emotes[store::choose(name, emotes)]);
    });
}

store::Setting feature_setting(fallout4::Feature feature, fallout4::FeatureSet& off) {
    return {fallout4::config_key(feature),
            store::Setting::Flag{[feature, &off](bool on) { off.set(index_of(feature), !on); }}};
}

// Reads one file after another into a Config.
class ConfigReader {
public:
    explicit ConfigReader(Config& config)
        : config_(config),
          hotkeys_{{{"list_key", config.list_key},
                    {"toggle_key", config.toggle_key},
                    {"check_key", config.check_key},
                    {"emote_key", config.emote_key},
                    {"chat_key", config.chat_key},
                    {"ping_key", config.ping_key}}} {}

    void read(std::string_view bytes, std::string_view file_name) {
        for (host::Settings* hosting : {&config_.hosting, &config_.button_hosting})
            store::parse_config(bytes, file_name, keys(*hosting));
        config_.password = config_.hosting.password;  // One key serves for joining and for hosting.
        if (join_on_start_) config_.join_on_start = *join_on_start_;
        // The key `forward` would also open the router for `host = true`, which may have no password.
        if (ask_router_) config_.button_hosting.forward = *ask_router_;
    }

    // Once all files have been read. `file_name` is that of the last.
    void finish(std::string_view file_name) {
        settle_clashes(hotkeys_, file_name);
        config_.join_on_start = join_on_start_.value_or(config_.names_a_server());
    }

private:
    store::Settings keys(host::Settings& hosting) {
        const auto take_server = [this](const std::string& text) {
            config_.server_is_stock = false;
            config_.search = equal_ignoring_case(text, "auto");
            config_.server = config_.search || text.empty() ? std::nullopt : std::optional(wire::parse_address(text));
        };
        const auto take_cells = [this](const std::vector<std::string>& cells) {
            config_.game.solo_cells = game::SoloCells(cells);
        };
        store::Settings all{
            store::text("server", take_server),
            store::text("name", config_.name, limits::name_bytes),
            {"join_on_start", store::Setting::Flag{[this](bool join) { join_on_start_ = join; }}},
            {"ask_router", store::Setting::Flag{[this](bool ask) { ask_router_ = ask; }}},
            store::flag("host", config_.hosts),
            store::integer("max_proxies", config_.game.max_proxies, 1, limits::proxies),
            {"solo_cells", store::Setting::TextList{max_solo_cells, take_cells}},
            store::flag("allow_visits", config_.allow_visits),
            store::flag("shared_time", config_.shared_time),
            store::flag("shared_weather", config_.shared_weather),
            store::flag("shared_time_in_survival", config_.game.shared_time_in_survival),
            store::flag("name_tags", config_.name_tags),
            store::flag("compass", config_.compass),
            store::flag("show_chat", config_.show_chat),
            store::integer("text_size", config_.text_size, overlay::min_text_size, overlay::max_text_size),
            emote_setting(config_.emote),
            store::log_level("log_level", config_.log_level),
        };
        for (KeySetting& hotkey : hotkeys_) all.push_back(hotkey_setting(hotkey));
        for (const fallout4::FeatureInfo& info : fallout4::features)
            all.push_back(feature_setting(info.feature, config_.features_off));
        for (store::Setting& key : host::game_config_keys(hosting)) all.push_back(std::move(key));
        return all;
    }

    Config& config_;
    std::array<KeySetting, 6> hotkeys_;
    std::optional<bool> join_on_start_;
    std::optional<bool> ask_router_;
};

}  // namespace

Config load_config(const ConfigFiles& files) {
    Config config;
    ConfigReader reader(config);
    std::string name;  // Without its folder, since the HUD has little room.
    if (const auto bytes = store::read_file(files.beside_dll, store::max_config_bytes)) {
        config.server = wire::ServerAddress{};  // Version 0.1 dialled this computer unless told otherwise.
        name = store::to_utf8(files.beside_dll.filename());
        reader.read(*bytes, name);
        config.server_is_stock = config.server == wire::ServerAddress{};
    }
    // The file beside the DLL was shipped with friends shut out, which says nothing of what the Host button should do.
    config.button_hosting.forward = true;
    if (config.button_hosting.bind == host::game_defaults().bind) config.button_hosting.bind_is_chosen = false;
    if (const auto bytes = store::read_file(files.own, store::max_config_bytes)) {
        name = store::to_utf8(files.own.filename());
        reader.read(*bytes, name);
    }
    reader.finish(name);
    return config;
}

void check_own_config(std::string_view bytes, std::string_view file_name) {
    Config config;
    ConfigReader(config).read(bytes, file_name);
}

void change_config(Config& config, std::string_view line) { ConfigReader(config).read(line, "The new setting"); }

}  // namespace cwo::plugin

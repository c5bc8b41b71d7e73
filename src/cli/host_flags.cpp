#include "cli/host_flags.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>

#include "cli/arguments.hpp"
#include "cli/platform.hpp"
#include "model/system.hpp"
#include "model/text.hpp"
#include "store/config.hpp"

namespace cwo::cli {
namespace {

void take_from_flag(const store::Setting& setting, const std::string& given) {
    const auto* integer = std::get_if<store::Setting::Integer>(&setting.kind);
    if (integer == nullptr) {
        std::get<store::Setting::Text>(setting.kind).take(given);
        return;
    }
    const auto value = parse_number<std::int64_t>(given);
    if (!value || *value < integer->min || *value > integer->max) {
        throw std::invalid_argument(fmt::format("write a whole number from {} to {}", integer->min, integer->max));
    }
    integer->take(*value);
}

std::string flag_for(std::string key) {
    std::ranges::replace(key, '_', '-');
    return key;
}

void add_as_flag(CLI::App& command, const host::ConfigKey& entry) {
    const std::string name = flag_for(entry.setting.key);
    const std::string help(entry.help);
    if (const auto* flag = std::get_if<store::Setting::Flag>(&entry.setting.kind)) {
        const auto take_in_order = [&command, name, set = flag->take] {
            for (const CLI::Option* given : command.parse_order())
                if (given->check_lname(name) || given->check_lname("no-" + name)) set(given->check_lname(name));
        };
        command.add_flag_callback("--" + name, take_in_order, help)->disable_flag_override();
        command.add_flag_callback("--no-" + name, take_in_order)->disable_flag_override()->group("");
        return;
    }
    const auto take = [name, setting = entry.setting](const std::string& given) {
        try {
            take_from_flag(setting, given);
        } catch (const std::invalid_argument& error) {
            throw UsageError(fmt::format("--{}: {}", name, error.what()));
        }
    };
    command.add_option_function<std::string>("--" + name, take, help)->type_name(std::string(entry.value_name));
}

// The keys whose flags were given.
std::vector<std::string> flagged_keys(const CLI::App& command) {
    host::Settings unused;
    std::vector<std::string> keys;
    for (const host::ConfigKey& entry : host::server_config_keys(unused)) {
        for (const char* prefix : {"--", "--no-"}) {
            const CLI::Option* option = command.get_option_no_throw(prefix + flag_for(entry.setting.key));
            if (option != nullptr && option->count() > 0) keys.push_back(entry.setting.key);
        }
    }
    return keys;
}

// What a new start with the same command line would read.
struct Rereader {
    host::Settings defaults;
    host::Settings parsed;
    std::vector<std::string> flagged;
    std::string file;

    host::Settings operator()(const std::optional<std::string>& text) const {
        const std::string copies = environment_variable("CREDENTIALS_DIRECTORY").value_or("");
        if (!text && !copies.empty() && file.starts_with(copies)) {
            throw store::ConfigError(
                "This service has only a copy of its config, from when it started. Use: sudo "
                "systemctl reload commonwealth-online");
        }
        host::Settings settings = defaults;
        host::read_server_config(store::path_from_utf8(file), settings, text);
        for (const std::string& key : flagged) host::copy_setting(key, parsed, settings);
        settings.password = password_argument(settings.password);
        return settings;
    }
};

}  // namespace

void add_host_flags(CLI::App& command, host::Settings& settings) {
    const auto config_file = std::make_shared<std::string>();
    // CLI11 takes options in the order of their making, so the flags that follow win over the file.
    const auto read_config = [&settings, config_file](const std::string& file) {
        *config_file = file;
        host::read_server_config(store::path_from_utf8(file), settings);
    };
    CLI::Option* config = command.add_option_function<std::string>(
        "--config", read_config, "A TOML file whose keys are these flags, with _ for -");
    config->type_name("FILE");
    if (const std::string beside = config_beside_program(); !beside.empty())
        config->default_str(beside)->force_callback();
    for (const host::ConfigKey& key : host::server_config_keys(settings)) add_as_flag(command, key);
    command.final_callback([&command, &settings, config_file, defaults = settings] {
        if (!config_file->empty()) settings.reread = Rereader{defaults, settings, flagged_keys(command), *config_file};
        settings.password = password_argument(settings.password);
    });
}

}  // namespace cwo::cli

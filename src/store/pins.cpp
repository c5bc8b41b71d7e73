#include "store/pins.hpp"

#include <algorithm>
#include <deque>

#include "model/text.hpp"
#include "store/config.hpp"
#include "store/stored_file.hpp"
#include "wire/keys.hpp"

namespace cwo::store {
namespace {

struct Pin {
    wire::ServerAddress server;
    PublicKey key{};
};

bool same_server(const wire::ServerAddress& a, const wire::ServerAddress& b) {
    return a.port == b.port && equal_ignoring_case(a.host, b.host);
}

std::deque<Pin> read_pins(const Path& file) {
    std::deque<Pin> pins;
    const auto next_pin = [&]() -> Settings {
        Pin& pin = pins.emplace_back();
        return {required(text("address", [&pin](const std::string& read) { pin.server = wire::parse_address(read); })),
                required(key_setting("key", [&pin](const PublicKey& read) { pin.key = read; }))};
    };
    read_stored_file(file, {{"server", Setting::Sections{max_pins, next_pin}}},
                     "Mend it, or delete it to forget every server's key.");
    return pins;
}

}  // namespace

std::optional<PublicKey> find_pin(const Path& file, const wire::ServerAddress& server) {
    for (const Pin& pin : read_pins(file)) {
        if (same_server(pin.server, server)) return pin.key;
    }
    return std::nullopt;
}

void save_pin(const Path& file, const wire::ServerAddress& server, const PublicKey& key) {
    std::deque<Pin> pins = read_pins(file);
    if (std::ranges::any_of(pins, [&](const Pin& pin) { return same_server(pin.server, server) && pin.key == key; })) {
        return;
    }
    std::erase_if(pins, [&](const Pin& pin) { return same_server(pin.server, server); });
    if (pins.size() == max_pins) pins.pop_front();
    pins.push_back({server, key});

    std::string content = stored_file_header("the keys of known servers. Delete an entry to accept a new key.");
    for (const Pin& pin : pins) {
        content += fmt::format("\n[[server]]\naddress = {}\nkey = \"{}\"\n",
                               quoted_toml(wire::host_and_port(pin.server)), wire::key_to_text(pin.key));
    }
    replace_private_file(file, content);
}

}  // namespace cwo::store

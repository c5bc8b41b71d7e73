#include "wire/discovery.hpp"

#include <fmt/core.h>
#include <boost/json/parse.hpp>

#include <algorithm>

#include "model/text.hpp"
#include "wire/json.hpp"

namespace cwo::wire {
namespace {

constexpr std::size_t max_instance_bytes = 32;

// A field that is absent, or of another type, reads as empty, zero or false.
class DiscoveryPacket {
public:
    explicit DiscoveryPacket(std::string_view datagram) {
        if (datagram.size() > max_discovery_bytes) return;
        boost::json::error_code ignored;
        boost::json::value parsed = boost::json::parse(datagram, ignored);
        if (parsed.is_object()) fields_ = std::move(parsed.get_object());
    }

    // A later version may add fields, and stays readable.
    bool is(std::string_view type) const {
        return raw_text("type") == type && raw_text("protocol") == "commonwealth-online" &&
               count<std::uint32_t>("version") >= 1;
    }

    std::string text(std::string_view key, std::size_t max_bytes) const {
        return printable(clipped_utf8(raw_text(key), max_bytes));
    }

    template <typename Count>
    Count count(std::string_view key) const {
        const boost::json::value* field = fields_.if_contains(key);
        boost::json::error_code error;
        const Count value = field != nullptr ? field->to_number<Count>(error) : Count{};
        return error ? Count{} : value;
    }

    bool flag(std::string_view key) const {
        const boost::json::value* field = fields_.if_contains(key);
        return field != nullptr && field->is_bool() && field->get_bool();
    }

private:
    std::string_view raw_text(std::string_view key) const {
        const boost::json::value* field = fields_.if_contains(key);
        return field != nullptr && field->is_string() ? std::string_view(field->get_string()) : std::string_view();
    }

    boost::json::object fields_;
};

}  // namespace

bool is_discovery_request(std::string_view datagram) { return DiscoveryPacket(datagram).is("discover"); }

std::string encode_discovery_reply(const ServerInfo& info) {
    std::string out = R"({"type":"discoverResponse","protocol":"commonwealth-online","version":1,"name":)";
    append_json_string(out, printable(clipped_utf8(info.name, max_server_name_bytes)));
    out += R"(,"description":)";
    append_json_string(out, printable(clipped_utf8(info.description, max_description_bytes)));
    out += fmt::format(R"(,"port":{},"players":{},"maxPlayers":{},"passworded":{},"instance":)", info.port,
                       info.players, info.max_players, info.passworded);
    append_json_string(out, clipped_utf8(info.instance, max_instance_bytes));
    return out + '}';
}

std::optional<ServerInfo> decode_discovery_reply(std::string_view datagram) {
    const DiscoveryPacket packet(datagram);
    const auto port = packet.count<std::uint16_t>("port");
    if (!packet.is("discoverResponse") || port == 0) return std::nullopt;
    return ServerInfo{.name = packet.text("name", max_server_name_bytes),
                      .description = packet.text("description", max_description_bytes),
                      .port = port,
                      .players = packet.count<std::uint32_t>("players"),
                      .max_players = packet.count<std::uint32_t>("maxPlayers"),
                      .passworded = packet.flag("passworded"),
                      .instance = packet.text("instance", max_instance_bytes)};
}

bool is_local_address(const IpAddress& address) {
    constexpr std::array<std::uint8_t, 12> ipv4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
    if (std::equal(ipv4_prefix.begin(), ipv4_prefix.end(), address.begin())) {
        const unsigned first = address[12];
        const unsigned second = address[13];
        return first == 127 || first == 10 || (first == 172 && second >= 16 && second < 32) ||
               (first == 192 && second == 168) || (first == 169 && second == 254);
    }
    constexpr IpAddress loopback{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    const bool unique_local = (address[0] & 0xFEU) == 0xFC;
    const bool link_local = address[0] == 0xFE && (address[1] & 0xC0U) == 0x80;
    return address == loopback || unique_local || link_local;
}

bool DiscoveryGate::admits(const IpAddress& source, Instant now) {
    if (!is_local_address(source)) return false;
    while (!last_second_.empty() && last_second_.front().time + 1s <= now) last_second_.pop_front();
    const auto to_source = static_cast<std::size_t>(std::ranges::count(last_second_, source, &Answer::source));
    if (last_second_.size() >= in_all || to_source >= per_source) return false;
    last_second_.push_back({source, now});
    return true;
}

}  // namespace cwo::wire

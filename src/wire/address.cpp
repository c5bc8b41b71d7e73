#include "wire/address.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "model/text.hpp"
#include "wire/keys.hpp"

namespace cwo::wire {
namespace {

constexpr std::string_view invite_scheme = "cwo://";
constexpr std::size_t max_host_bytes = 255;

[[noreturn]] void reject_address(std::string_view text, std::string_view reason) {
    throw std::invalid_argument(
        fmt::format("\"{}\" is not a server address: {}", printable(text.substr(0, 300)), reason));
}

bool plausible_host(std::string_view host) {
    return !host.empty() && host.size() <= max_host_bytes && std::ranges::none_of(host, [](char letter) {
        return static_cast<unsigned char>(letter) <= ' ' ||
               std::string_view("/\\@[]\"'").find(letter) != std::string_view::npos;
    });
}

}  // namespace

ServerAddress parse_address(std::string_view text, std::uint16_t port_if_absent) {
    ServerAddress address{.port = port_if_absent};
    std::string_view host = trimmed(text);
    const bool is_invite = equal_ignoring_case(host.substr(0, invite_scheme.size()), invite_scheme);
    if (is_invite) host.remove_prefix(invite_scheme.size());
    if (const auto hash = host.find('#'); hash != std::string_view::npos) {
        address.key = key_from_text(host.substr(hash + 1));
        if (!address.key) reject_address(text, "the key after # is cut short or damaged; copy the whole invite again");
        host = host.substr(0, hash);
    } else if (is_invite) {
        reject_address(text, "an invite ends in # and the server's key; copy the whole invite again");
    }
    if (is_invite && host.ends_with('/')) host.remove_suffix(1);
    if (host.find("://") != std::string_view::npos)
        reject_address(text, "write HOST, HOST:PORT or an invite that starts with cwo://");

    const auto colon = host.rfind(':');
    const bool bracketed = host.starts_with('[');
    if (colon != std::string_view::npos && (bracketed ? host[colon - 1] == ']' : host.find(':') == colon)) {
        address.port = parse_number<std::uint16_t>(host.substr(colon + 1)).value_or(0);
        if (address.port == 0) reject_address(text, "the port must be a number from 1 to 65535");
        host = host.substr(0, colon);
    }
    if (bracketed && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    if (!plausible_host(host)) reject_address(text, "write HOST, HOST:PORT, [::1]:7777 or an invite");
    address.host = host;
    return address;
}

std::string host_and_port(const ServerAddress& address) {
    if (address.host.find(':') != std::string::npos) return fmt::format("[{}]:{}", address.host, address.port);
    return fmt::format("{}:{}", address.host, address.port);
}

std::string invite(const ServerAddress& address, const PublicKey& key) {
    return fmt::format("{}{}#{}", invite_scheme, host_and_port(address), key_to_text(key));
}

}  // namespace cwo::wire

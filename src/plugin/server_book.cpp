#include "plugin/server_book.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "model/limits.hpp"
#include "model/text.hpp"
#include "store/config.hpp"
#include "store/stored_file.hpp"
#include "wire/discovery.hpp"
#include "wire/keys.hpp"

namespace cwo::plugin {
namespace {

// 80 bits, in letters that can be read aloud and that no chat program takes for formatting.
std::string random_password() {
    constexpr std::string_view letters = "abcdefghijkmnpqrstuvwxyz23456789";
    static_assert(letters.size() == 32);
    std::array<std::uint8_t, 16> bytes{};
    wire::fill_random(bytes);
    std::string password;
    for (const std::uint8_t byte : bytes) password += letters[byte % letters.size()];
    return password;
}

bool same_host_and_port(const wire::ServerAddress& a, const wire::ServerAddress& b) {
    return a.port == b.port && equal_ignoring_case(a.host, b.host);
}

// A password is offered only where it was given: to that key wherever it is now, or else to that address.
bool is_same_server(const wire::ServerAddress& a, const wire::ServerAddress& b) {
    return a.key == b.key && (a.key || same_host_and_port(a, b));
}

}  // namespace

std::string address_text(const wire::ServerAddress& address) {
    return address.key ? wire::invite(address, *address.key) : wire::host_and_port(address);
}

ServerBook::ServerBook(store::Path file) : file_(std::move(file)) {
    std::deque<RecentServer> read;
    const auto next_server = [&]() -> store::Settings {
        RecentServer& server = read.emplace_back();
        const auto take_address = [&server](const std::string& text) { server.address = wire::parse_address(text); };
        return {store::text("name", server.name, wire::max_server_name_bytes),
                store::required(store::text("address", take_address)),
                store::text("password", server.address.password, limits::password_bytes)};
    };
    try {
        store::read_stored_file(file_,
                                {store::text("hosting_password", hosting_password_, limits::password_bytes),
                                 {"server", store::Setting::Sections{max_recent, next_server}}},
                                "Mend it, or delete it to forget your recent servers.");
        recent_.assign(read.begin(), read.end());
    } catch (const store::FileError& error) {
        log::warning("{}", error.what());
        damaged_ = true;
    }
}

void ServerBook::remember(RecentServer server) {
    server.name = clipped_utf8(server.name, wire::max_server_name_bytes);
    if (!recent_.empty() && recent_.front() == server) return;
    std::erase_if(recent_, [&](const RecentServer& old) {
        return is_same_server(old.address, server.address) || same_host_and_port(old.address, server.address);
    });
    if (recent_.size() == max_recent) recent_.pop_back();
    recent_.insert(recent_.begin(), std::move(server));
    save();
}

wire::ServerAddress ServerBook::with_password(wire::ServerAddress address) const {
    for (const RecentServer& server : recent_)
        if (address.password.empty() && is_same_server(server.address, address))
            address.password = server.address.password;
    return address;
}

void ServerBook::forget_password(const wire::ServerAddress& address) {
    for (RecentServer& server : recent_) {
        if (!is_same_server(server.address, address) || server.address.password != address.password) continue;
        server.address.password.clear();
        save();
    }
}

const std::string& ServerBook::hosting_password() {
    if (hosting_password_.empty()) renew_hosting_password();
    return hosting_password_;
}

bool ServerBook::renew_hosting_password() {
    hosting_password_ = random_password();
    return save();
}

bool ServerBook::save() const {
    if (damaged_) return false;
    std::string content = store::stored_file_header("recent servers and passwords. Show this file to nobody.");
    content += fmt::format("hosting_password = {}\n", store::quoted_toml(hosting_password_));
    for (const RecentServer& server : recent_)
        content +=
            fmt::format("\n[[server]]\nname = {}\naddress = {}\npassword = {}\n", store::quoted_toml(server.name),
                        store::quoted_toml(address_text(server.address)), store::quoted_toml(server.address.password));
    try {
        store::replace_private_file(file_, content);
        return true;
    } catch (const store::FileError& error) {
        log::warning("Recent servers are not kept. {}", error.what());
        return false;
    }
}

}  // namespace cwo::plugin

#include "plugin/hosted_server.hpp"

#include "store/secrets.hpp"

namespace cwo::plugin {

HostedServer::HostedServer(net::Loop& loop, const Hosting& hosting, const store::Path& data_folder,
                           std::uint16_t discovery_port)
    : hosting_(hosting),
      invite_file_(data_folder / "invite.txt"),
      keys_(store::server_keys(data_folder)),
      server_(loop, hosting.bind, hosting.port,
              {.keys = keys_, .name = "Fallout 4", .password = hosting.password, .share_sky = hosting.share_sky}) {
    try {
        responder_.emplace(loop, server_, discovery_port);
    } catch (const std::runtime_error& error) {
        log::warning("This server cannot be found with \"auto\": {}", error.what());
    }
}

wire::ServerAddress HostedServer::own_address() const {
    std::string host = server_.address();
    if (server_.on_every_address()) host = host.find(':') != std::string::npos ? "::1" : "127.0.0.1";
    return {host, server_.port(), keys_.public_key};
}

std::string HostedServer::publish_invite(const std::string& public_address) const {
    std::error_code ignored;
    std::filesystem::remove(invite_file_, ignored);  // An earlier one may no longer be true.
    if (server_.loopback_only())
        return fmt::format("Hosting on port {}, but friends cannot join: set bind = \"0.0.0.0\" to let them in",
                           server_.port());
    if (server_.on_every_address() && public_address.empty())
        return fmt::format("Hosting on port {}. Friends can join by your address; set public_address to get an invite",
                           server_.port());

    const auto address = public_address.empty() ? own_address() : wire::parse_address(public_address, server_.port());
    const std::string invite = wire::invite(address, keys_.public_key);
    log::info("Invite: {}", invite);
    try {
        store::replace_private_file(invite_file_, invite + "\r\n");
    } catch (const store::FileError& error) {
        return fmt::format("Hosting on port {}. The invite is in the log. {}", server_.port(), error.what());
    }
    return fmt::format("Hosting on port {}. The invite is in {}", server_.port(), store::to_utf8(invite_file_));
}

}  // namespace cwo::plugin

#include "plugin/hosted_server.hpp"

namespace cwo::plugin {

wire::ServerAddress HostedServer::start(host::Settings settings, bool announce) {
    announce_ = announce;
    if (server_ && server_->change_settings(settings).empty()) {
        server_->moderation().keep_up();  // Rejoining rereads the ban list, as it does the config.
    } else {
        stop();
        server_.emplace(std::move(settings));
    }
    told_reach_.reset();
    server_->watch_reach([this](const host::Reach& /*older*/) {
        loop_.post([this] {
            if (server_) take_reach(server_->reach());
        });
    });
    wire::ServerAddress address = server_->own_address();
    address.password = server_->settings().password;
    return address;
}

void HostedServer::stop() {
    server_.reset();
    bulletin_.post(&Findings::invite, std::nullopt);
}

void HostedServer::kick(PlayerId player, bool ban) {
    if (!server_) return;
    try {
        host::Moderation& moderation = server_->moderation();
        bulletin_.tell(ban ? moderation.ban({}, {.player = player}) : moderation.kick({}, {.player = player}));
    } catch (const std::exception& error) {
        bulletin_.tell(error.what());
    }
}

void HostedServer::take_reach(const host::Reach& reach) {
    const host::Invite& best = reach.invites.front();
    const std::string line =
        fmt::format("Join me in Fallout 4: copy this line, then press F6 in the game. {} {}", best.who,
                    wire::invite_with_password(best.address, *best.address.key, server_->settings().password));
    bulletin_.post(&Findings::invite,
                   OwnInvite{wire::host_and_port(best.address), line, best.who, reach.advice, *best.address.key});

    const bool news = !told_reach_ || told_reach_->invites.front() != best ||
                      (told_reach_->advice != reach.advice && !reach.advice.empty());
    told_reach_ = reach;
    if (!news) return;
    for (std::string& message : write_invite_file(reach))
        if (announce_) bulletin_.tell(std::move(message));
}

// Returns the lines to tell the host.
std::vector<std::string> HostedServer::write_invite_file(const host::Reach& reach) const {
    const host::Host& server = *server_;
    const store::Path file = server.data_folder() / "invite.txt";
    const std::uint16_t port = server.bound().port;
    std::error_code ignored;
    std::filesystem::remove(file, ignored);  // An earlier one may no longer be true.
    if (server.loopback_only()) {
        const char* remedy = server.settings().bind_is_chosen
                                 ? R"(set bind = "" and forward = true, or for this home alone bind = "0.0.0.0")"
                                 : R"(set forward = true, or for this home alone bind = "0.0.0.0")";
        return {fmt::format("Hosting on port {}, but friends cannot join. In settings.toml, {}", port, remedy)};
    }

    for (const host::Invite& each : reach.invites) log::info("Invite: {} {}", each.text(), each.who);
    std::vector<std::string> lines;
    try {
        store::replace_private_file(file, reach.invites.front().text() + "\r\n");
        lines.push_back(fmt::format("Hosting on port {}. The invite is in {}", port, store::to_utf8(file)));
    } catch (const store::FileError& error) {
        lines.push_back(fmt::format("Hosting on port {}. The invite is in the log. {}", port, error.what()));
    }
    lines.push_back(reach.invites.front().who);
    if (!reach.advice.empty()) lines.push_back(reach.advice);
    return lines;
}

}  // namespace cwo::plugin

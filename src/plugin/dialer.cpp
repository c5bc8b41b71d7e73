#include "plugin/dialer.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "net/addresses.hpp"
#include "store/pins.hpp"
#include "store/secrets.hpp"

namespace cwo::plugin {

Dialer::Dialer(Surroundings surroundings) : surroundings_(std::move(surroundings)) {
    loop_.post([this] {
        keys_ = move_keys(surroundings_.data_folder, surroundings_.key_folder);
        book_.emplace(surroundings_.server_book());
        bulletin_.post(&Findings::recent, book_->recent());
    });
}

Dialer::~Dialer() {
    std::promise<void> closed;
    loop_.post([&] {
        drop_attempt();
        look_around_.reset();
        server_.stop();
        loop_.post([&] { closed.set_value(); });  // Behind whatever the server posted as it went.
    });
    closed.get_future().wait();
}

// Ends the attempt, in words for the player, if the step throws.
template <typename Step>
void Dialer::attempt(Step step) {
    if (!attempt_) return;
    try {
        step();
    } catch (const std::exception& error) {
        tell({error.what(), true});
        attempt_.reset();
    }
}

std::future<std::optional<Config>> Dialer::join(std::shared_ptr<client::Mailbox> mailbox, Plan plan) {
    const auto promise = std::make_shared<std::promise<std::optional<Config>>>();
    auto future = promise->get_future();
    loop_.post([this, promise, box = std::move(mailbox), wanted = std::move(plan)] {
        drop_attempt();
        attempt_ = Attempt{.mailbox = box};
        std::optional<Config> config;
        attempt([&] { attempt_->config = *(config = load_config(surroundings_.config_files())); });
        promise->set_value(config);
        attempt([&] { start(wanted); });
    });
    return future;
}

void Dialer::note_joined(std::string server_name) {
    loop_.post([this, name = std::move(server_name)] {
        if (!attempt_ || !attempt_->chosen) return;
        book_->remember({name, *attempt_->chosen});
        bulletin_.post(&Findings::recent, book_->recent());
    });
}

void Dialer::forget_password() {
    loop_.post([this] {
        if (attempt_ && attempt_->chosen) book_->forget_password(*attempt_->chosen);
    });
}

void Dialer::search_again() {
    loop_.post([this] {
        if (search_) attempt([this] { search(); });
    });
}

void Dialer::look_around() {
    loop_.post([this] {
        look_around_.emplace(
            loop_, surroundings_.search_targets(surroundings_.discovery_port),
            [this](std::vector<net::FoundServer> found) { bulletin_.post(&Findings::nearby, std::move(found)); });
    });
}

void Dialer::hang_up() {
    loop_.post([this] { drop_attempt(); });
}

void Dialer::stop_hosting() {
    loop_.post([this] { server_.stop(); });
}

void Dialer::renew_hosting_password() {
    loop_.post([this] {
        bulletin_.tell(book_->renew_hosting_password()
                           ? "You have a new password. Start hosting, and send your friends the new invite"
                           : "The new password could not be saved, so it lasts only until you quit. The log says why");
    });
}

void Dialer::kick(PlayerId player, bool ban) {
    loop_.post([=, this] { server_.kick(player, ban); });
}

void Dialer::save(Choice choice) {
    loop_.post([this, chosen = std::move(choice)] {
        try {
            save_choice(surroundings_.config_files().own, chosen);
        } catch (const store::FileError& error) {
            bulletin_.tell(fmt::format("That setting could not be saved. {}", error.what()));
        }
    });
}

void Dialer::drop_attempt() {
    search_.reset();
    connection_.reset();
    attempt_.reset();
}

void Dialer::start(const Plan& plan) {
    const Config& config = attempt_->config;
    const bool as_configured = std::holds_alternative<AsConfigured>(plan);
    if (as_configured && config.hosts) {
        host_and_connect(config.hosting, true);
        return;
    }
    if (std::holds_alternative<HostForFriends>(plan)) {
        host::Settings settings = config.button_hosting;
        if (!config.sets_hosting_password()) settings.password = book_->hosting_password();
        if (!std::exchange(settings.bind_is_chosen, true)) settings.bind = net::every_address();
        host_and_connect(std::move(settings), false);
        return;
    }
    server_.stop();
    if (!as_configured) {
        connect_to_chosen(std::get<wire::ServerAddress>(plan));
    } else if (config.server && (!config.server_is_stock || book_->recent().empty())) {
        connect(with_configured_password(*config.server));
    } else if (config.search) {
        search();
    } else if (!book_->recent().empty()) {
        connect_to_chosen(book_->recent().front().address);
    } else {
        throw std::runtime_error("You have not joined a server yet");
    }
}

void Dialer::host_and_connect(host::Settings settings, bool announce) {
    settings.data = surroundings_.data_folder;
    settings.key_file = keys_.server;
    settings.discovery_port = surroundings_.discovery_port;
    connect(server_.start(std::move(settings), announce));
}

void Dialer::search() {
    search_.emplace(loop_, surroundings_.search_targets(surroundings_.discovery_port),
                    [this](std::vector<net::FoundServer> found) { attempt([&] { take_found(std::move(found)); }); });
}

void Dialer::take_found(std::vector<net::FoundServer> found) {
    // A player with a password means a server that has one. An open server could be anybody's.
    const bool have_password = !attempt_->config.password.empty();
    const bool only_open =
        std::erase_if(found, [&](const auto& server) { return have_password && !server.info.passworded; }) > 0;
    const std::optional<net::FoundServer>& dialled = attempt_->found;
    if (found.empty()) {
        if (!dialled && !std::exchange(attempt_->told_of_search, true))
            tell({only_open ? "No server with a password has answered on the local network, and you have set one. "
                              "Still looking"
                            : "No server has answered on the local network. Still looking"});
        return;
    }
    if (dialled && std::ranges::count(found, dialled->address, &net::FoundServer::address) > 0) {
        attempt_->found_was_missed = false;
        return;
    }
    const auto has_moved = [&](const net::FoundServer& server) {
        return dialled && server.info.key && server.info.key == dialled->info.key;
    };
    // An unsuitable one is taken last, and will say in its refusal what is wrong.
    const auto best = std::ranges::min_element(found, {}, [&](const net::FoundServer& server) {
        const bool suitable =
            server.info.players < server.info.max_players && (have_password || !server.info.passworded);
        return std::pair(!has_moved(server), !suitable);
    });
    // One lost answer must not take the player to another server.
    if (dialled && !has_moved(*best) && !std::exchange(attempt_->found_was_missed, true)) return;
    attempt_->found = *best;
    attempt_->found_was_missed = false;
    connect(with_configured_password(best->address));
}

wire::ServerAddress Dialer::with_configured_password(wire::ServerAddress server) const {
    if (server.password.empty()) server.password = attempt_->config.password;
    return server;
}

void Dialer::connect_to_chosen(const wire::ServerAddress& server) {
    attempt_->chosen = book_->with_password(server);
    connect(*attempt_->chosen);
}

void Dialer::connect(const wire::ServerAddress& server) {
    const Config& config = attempt_->config;
    client::Options options{.server = server,
                            .identity = store::load_or_create_keys(keys_.player),
                            .password = server.password,
                            .can_lead_sky = config.shared_time && config.shared_weather};
    store::use_pins(options, surroundings_.data_folder);
    log::info("Joining {}", wire::host_and_port(server));
    connection_.emplace(loop_, std::move(options), attempt_->mailbox, net::Impairment{}, surroundings_.search_targets);
}

void Dialer::tell(client::ProgramMessage message) const { attempt_->mailbox->notify(std::move(message)); }

}  // namespace cwo::plugin

#pragma once

#include <future>
#include <memory>
#include <optional>
#include <variant>

#include "client/mailbox.hpp"
#include "net/connection.hpp"
#include "plugin/hosted_server.hpp"
#include "plugin/key_files.hpp"
#include "plugin/settings_file.hpp"
#include "plugin/surroundings.hpp"

namespace cwo::plugin {

// What the config says, or else the last server that the player chose.
struct AsConfigured {};
// The Host button.
struct HostForFriends {};
using Plan = std::variant<AsConfigured, HostForFriends, wire::ServerAddress>;

// All of joining that touches a disk or a socket, done in order on the network thread. No call waits for it.
class Dialer {
public:
    explicit Dialer(Surroundings surroundings);
    // Waits for the network thread, so the DLL never destroys one.
    ~Dialer();

    // Reads the config again and follows the plan. A failure, then or later, reaches the mailbox as a refusal; the
    // future holds none when the config could not be read.
    std::future<std::optional<Config>> join(std::shared_ptr<client::Mailbox> mailbox, Plan plan);

    // What became of joining a server that the player chose, for the list of recent ones.
    void note_joined(std::string server_name);
    void forget_password();

    // For `server = "auto"`: asks the local network again, for as long as the player is on no server from there.
    void search_again();

    // Finds the servers on the local network, for the window.
    void look_around();

    // A server that this game hosts stays up for the others.
    void hang_up();
    void stop_hosting();
    // The outcome is told in a message.
    void renew_hosting_password();
    void kick(PlayerId player, bool ban);

    // A later join reads it.
    void save(Choice choice);

    Bulletin& bulletin() { return bulletin_; }

private:
    struct Attempt {
        Config config;
        std::shared_ptr<client::Mailbox> mailbox;
        std::optional<wire::ServerAddress> chosen{};  // By the player, and not by the config.
        bool told_of_search = false;
        std::optional<net::FoundServer> found{};  // The one that is being dialled.
        bool found_was_missed = false;            // By the last search.
    };

    template <typename Step>
    void attempt(Step step);

    void start(const Plan& plan);
    void host_and_connect(host::Settings settings, bool announce);
    void search();
    void take_found(std::vector<net::FoundServer> found);
    wire::ServerAddress with_configured_password(wire::ServerAddress server) const;
    void connect_to_chosen(const wire::ServerAddress& server);
    void connect(const wire::ServerAddress& server);
    void tell(client::ProgramMessage message) const;
    void drop_attempt();

    Surroundings surroundings_;
    Bulletin bulletin_;
    net::Loop loop_;

    // The network thread's own.
    KeyFiles keys_;
    std::optional<ServerBook> book_;
    std::optional<Attempt> attempt_;
    HostedServer server_{loop_, bulletin_};
    std::optional<net::ServerSearch> search_;
    std::optional<net::ServerSearch> look_around_;
    std::optional<net::Connection> connection_;
};

}  // namespace cwo::plugin

#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "net/server_search.hpp"
#include "net/sockets/common.hpp"

namespace cwo::net {

// Where to look for an invite's server on the local network.
struct NearbySearch {
    static constexpr std::size_t max_passed_over = 8;  // With so many, nothing is searched.

    SearchTargets targets;                     // Without it, nothing is searched.
    std::vector<tcp::endpoint> passed_over{};  // They claimed the key, and did not let us in.
};

// Makes one connection to a server, trying each of its host's addresses. When an invite's address is slow or fails, it
// also looks for that key on the local network, since many routers do not loop their own address back into the home.
class Connector : public std::enable_shared_from_this<Connector> {
public:
    static constexpr Duration connect_limit = 5s;  // For each address.
    static constexpr Duration head_start = 500ms;  // Of the invite's own address.

    // Called once, unless cancelled. The error is that of the server's own address. `discovered` says that the search
    // found the socket's.
    using Done = std::function<void(const ErrorCode& error, tcp::socket socket, bool discovered)>;

    Connector(Loop& loop, NearbySearch nearby, Done done);

    void start(const wire::ServerAddress& server);
    void cancel();

private:
    // Addresses that are tried one after another.
    struct Way {
        explicit Way(asio::io_context& context) : socket(context), timer(context) {}

        tcp::socket socket;
        asio::steady_timer timer;
        std::vector<tcp::endpoint> addresses;
        std::optional<ErrorCode> failure;
    };

    void try_address(Way& way, std::size_t index, const ErrorCode& last_error);
    void search_nearby();
    void give_up_on(Way& way, const ErrorCode& error);
    void finish(const ErrorCode& error, tcp::socket socket, bool discovered);

    Loop& loop_;
    NearbySearch where_;
    Done done_;
    std::optional<PublicKey> key_;
    tcp::resolver resolver_;
    Way direct_;
    Way nearby_;
    std::optional<ServerSearch> search_;
};

}  // namespace cwo::net

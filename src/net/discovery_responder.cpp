#include "net/discovery_responder.hpp"

#include <boost/asio/post.hpp>

#include <mutex>
#include <utility>

#include "net/exclusive.hpp"
#include "net/sockets/discovery_socket.hpp"

namespace cwo::net {

class DiscoveryResponder::Answerer : public std::enable_shared_from_this<Answerer> {
public:
    Answerer(asio::io_context& context, Server& server, std::uint16_t port)
        : context_(context), requests_(context), replies_(context), server_(&server), game_port_(server.port()) {
        // Only a socket on every address hears broadcasts, but the asker joins the address that the answer came from.
        const asio::ip::address bound = asio::ip::make_address(server.address());
        const bool one_ipv4_network = bound.is_v4() && !server.loopback_only() && !server.on_every_address();
        bind(requests_, {one_ipv4_network || server.on_every_address() ? asio::ip::address_v4::any() : bound, port});
        if (one_ipv4_network) bind(replies_, {bound, 0});
        port_ = requests_.socket().local_endpoint().port();
    }

    std::uint16_t port() const { return port_; }

    void start() {
        asio::post(context_, [this, self = shared_from_this()] {
            requests_.listen(self, [this](std::string_view datagram, const udp::endpoint& from) {
                if (wire::is_discovery_request(datagram) && gate_.admits(as_ipv6(from.address()).to_bytes(), now())) {
                    answer(from);
                }
            });
        });
    }

    void also_answer(std::vector<wire::Subnet> subnets) {
        asio::post(context_, [self = shared_from_this(), all = std::move(subnets)] { self->gate_.also_answer(all); });
    }

    void stop() {
        const std::lock_guard lock(mutex_);
        server_ = nullptr;
        asio::post(context_, [this, self = shared_from_this()] {
            requests_.close();
            replies_.close();
        });
    }

private:
    static void bind(DiscoverySocket& unbound, const udp::endpoint& local) {
        ErrorCode error;
        unbound.socket().open(local.protocol(), error);
        if (!error) keep_port_exclusive(unbound.socket());
        if (!error) unbound.socket().bind(local, error);
        if (!error) return;
        const bool taken = error == asio::error::address_in_use;
        throw std::runtime_error(fmt::format("This server cannot be found by discovery: UDP port {} {}.", local.port(),
                                             taken ? "is in use" : "cannot be used (" + error.message() + ")"));
    }

    void answer(const udp::endpoint& asker) {
        const std::lock_guard lock(mutex_);
        if (server_ == nullptr) return;
        server_->with_relay([this, self = shared_from_this(), asker](relay::Relay& relay, Instant) {
            const relay::Metrics metrics = relay.metrics();
            const wire::ServerInfo info{
                .name = relay.settings().name,
                .port = game_port_,
                .players = static_cast<std::uint32_t>(metrics.json_players + metrics.secure_players),
                .max_players = static_cast<std::uint32_t>(metrics.max_players),
                .passworded = !relay.settings().password.empty(),
                .instance = instance_,
                .key = relay.settings().keys.public_key};
            (replies_.socket().is_open() ? replies_ : requests_).send(wire::encode_discovery_reply(info), asker);
        });
    }

    asio::io_context& context_;
    DiscoverySocket requests_;
    DiscoverySocket replies_;
    wire::DiscoveryGate gate_;
    std::mutex mutex_;
    Server* server_;
    std::uint16_t game_port_;
    std::uint16_t port_ = 0;
    std::string instance_ = wire::random_name();
};

DiscoveryResponder::DiscoveryResponder(Loop& loop, Server& server, std::uint16_t port)
    : answerer_(std::make_shared<Answerer>(loop.context(), server, port)) {
    answerer_->start();
}

DiscoveryResponder::~DiscoveryResponder() { answerer_->stop(); }

std::uint16_t DiscoveryResponder::port() const { return answerer_->port(); }

void DiscoveryResponder::also_answer(std::vector<wire::Subnet> subnets) { answerer_->also_answer(std::move(subnets)); }

}  // namespace cwo::net

#include "net/discovery.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

#include "model/log.hpp"
#include "net/adapters.hpp"
#include "net/contained.hpp"
#include "net/exclusive.hpp"

namespace cwo::net {
namespace {

namespace ip = boost::asio::ip;

// A socket that hands over each datagram until it is closed. `owner` keeps it alive that long.
class DiscoverySocket {
public:
    using Handler = std::function<void(std::string_view datagram, const ip::udp::endpoint& from)>;

    explicit DiscoverySocket(boost::asio::io_context& context) : socket_(context) {}

    ip::udp::socket& socket() { return socket_; }

    void listen(const std::shared_ptr<void>& owner, const Handler& handler) {
        socket_.async_receive_from(boost::asio::buffer(buffer_), from_,
                                   [this, owner, handler](const boost::system::error_code& error, std::size_t size) {
                                       if (!socket_.is_open()) return;
                                       // Windows reports here that an earlier datagram found its port closed.
                                       if (!error) contained([&] { handler({buffer_.data(), size}, from_); });
                                       listen(owner, handler);
                                   });
    }

    void send(std::string_view datagram, const ip::udp::endpoint& to) {
        boost::system::error_code error;
        socket_.non_blocking(true, error);
        socket_.send_to(boost::asio::buffer(datagram), to, 0, error);
        if (error) log::debug("Discovery cannot reach {}: {}", to.address().to_string(), error.message());
    }

    void close() {
        boost::system::error_code ignored;
        socket_.close(ignored);
    }

private:
    ip::udp::socket socket_;
    ip::udp::endpoint from_;
    std::array<char, wire::max_discovery_bytes + 1> buffer_{};
};

wire::IpAddress address_bytes(const ip::address& address) {
    return (address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6()).to_bytes();
}

}  // namespace

class DiscoveryResponder::Answerer : public std::enable_shared_from_this<Answerer> {
public:
    Answerer(boost::asio::io_context& context, Server& server, std::uint16_t port)
        : context_(context), requests_(context), replies_(context), server_(&server), game_port_(server.port()) {
        // Only a socket on every address hears broadcasts, but the asker joins the address that the answer came from.
        const ip::address bound = ip::make_address(server.address());
        const bool one_ipv4_network = bound.is_v4() && !server.loopback_only() && !server.on_every_address();
        bind(requests_, {one_ipv4_network || server.on_every_address() ? ip::address_v4::any() : bound, port});
        if (one_ipv4_network) bind(replies_, {bound, 0});
        port_ = requests_.socket().local_endpoint().port();
    }

    std::uint16_t port() const { return port_; }

    void start() {
        boost::asio::post(context_, [this, self = shared_from_this()] {
            requests_.listen(self, [this](std::string_view datagram, const ip::udp::endpoint& from) {
                if (wire::is_discovery_request(datagram) && gate_.admits(address_bytes(from.address()), now())) {
                    answer(from);
                }
            });
        });
    }

    void also_answer(std::vector<wire::Subnet> subnets) {
        boost::asio::post(context_,
                          [self = shared_from_this(), all = std::move(subnets)] { self->gate_.also_answer(all); });
    }

    void stop() {
        const std::lock_guard lock(mutex_);
        server_ = nullptr;
        boost::asio::post(context_, [this, self = shared_from_this()] {
            requests_.close();
            replies_.close();
        });
    }

private:
    static void bind(DiscoverySocket& unbound, const ip::udp::endpoint& local) {
        boost::system::error_code error;
        unbound.socket().open(local.protocol(), error);
        if (!error) keep_port_exclusive(unbound.socket());
        if (!error) unbound.socket().bind(local, error);
        if (!error) return;
        const bool taken = error == boost::asio::error::address_in_use;
        throw std::runtime_error(fmt::format("This server cannot be found by discovery: UDP port {} {}.", local.port(),
                                             taken ? "is in use" : "cannot be used (" + error.message() + ")"));
    }

    void answer(const ip::udp::endpoint& asker) {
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

    boost::asio::io_context& context_;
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

// 255.255.255.255 would leave by one adapter only, which is often not the one that friends share.
std::vector<wire::ServerAddress> local_network_targets(std::uint16_t port) {
    std::vector<wire::ServerAddress> targets{{"127.0.0.1", port}};
    for (const OwnAddress& each : own_addresses()) {
        if (!each.broadcasts || !wire::is_ipv4(each.subnet.address) || each.subnet.prefix_bits > 30) continue;
        const wire::ServerAddress target{wire::ip_text(each.subnet.last_address()), port};
        if (std::ranges::count(targets, target) == 0) targets.push_back(target);
    }
    return targets;
}

class ServerSearch::Asker : public std::enable_shared_from_this<Asker> {
public:
    using Done = std::function<void(std::vector<FoundServer>)>;

    Asker(boost::asio::io_context& context, Done done)
        : context_(context), resolver_(context), timer_(context), done_(std::move(done)) {}

    void start(std::vector<wire::ServerAddress> targets, Duration wait) {
        boost::asio::post(context_, [this, self = shared_from_this(), all = std::move(targets), wait] {
            for (const wire::ServerAddress& target : all) resolve(target);
            after(wait / 2, [this, wait] {
                // Wi-Fi loses broadcasts readily.
                if (found_.empty()) {
                    for (Probe& probe : probes_) probe.socket.send(wire::discovery_request, probe.target);
                }
                after(wait / 2, [this] { finish(); });
            });
        });
    }

    void cancel() {
        const std::lock_guard lock(mutex_);
        done_ = nullptr;
        boost::asio::post(context_, [self = shared_from_this()] { self->finish(); });
    }

private:
    struct Probe {
        Probe(boost::asio::io_context& context, ip::udp::endpoint to) : socket(context), target(std::move(to)) {}

        DiscoverySocket socket;
        ip::udp::endpoint target;
    };

    void after(Duration wait, const std::function<void()>& work) {
        timer_.expires_after(wait);
        timer_.async_wait([this, self = shared_from_this(), work](const boost::system::error_code&) {
            if (!finished_) work();
        });
    }

    void resolve(const wire::ServerAddress& target) {
        boost::system::error_code not_numeric;
        const ip::address numeric = ip::make_address(target.host, not_numeric);
        if (!not_numeric) {
            ask({numeric, target.port});
            return;
        }
        resolver_.async_resolve(
            target.host, std::to_string(target.port), ip::udp::resolver::numeric_service,
            [this, self = shared_from_this(), host = target.host](const boost::system::error_code& error,
                                                                  const ip::udp::resolver::results_type& results) {
                if (finished_) return;
                if (error) log::warning("Cannot look up {}: {}", host, error.message());
                for (const auto& result : results) ask(result.endpoint());
            });
    }

    void ask(const ip::udp::endpoint& target) {
        DiscoverySocket& asking = probes_.emplace_back(context_, target).socket;
        boost::system::error_code error;
        asking.socket().open(target.protocol(), error);
        // Bound to loopback where that is enough, so that no firewall need ask the person.
        const ip::address loopback = target.address().is_v4() ? ip::address(ip::address_v4::loopback())
                                                              : ip::address(ip::address_v6::loopback());
        const ip::udp::endpoint anywhere(target.protocol(), 0);
        if (!error)
            asking.socket().bind(target.address().is_loopback() ? ip::udp::endpoint(loopback, 0) : anywhere, error);
        if (error) return;
        asking.socket().set_option(ip::udp::socket::broadcast(true), error);
        asking.listen(shared_from_this(),
                      [this](std::string_view datagram, const ip::udp::endpoint& from) { note(datagram, from); });
        asking.send(wire::discovery_request, target);
    }

    void note(std::string_view datagram, const ip::udp::endpoint& from) {
        const auto info = wire::decode_discovery_reply(datagram);
        if (!info) return;
        const FoundServer server{{from.address().to_string(), info->port}, *info};
        const auto is_same = [&](const FoundServer& known) {
            return known.address == server.address ||
                   (!info->instance.empty() && known.info.instance == info->instance);
        };
        if (from.address().is_loopback()) {
            std::erase_if(found_, is_same);
            found_.insert(found_.begin(), server);
        } else if (std::ranges::none_of(found_, is_same)) {
            found_.push_back(server);
        }
        if (found_.size() > max_found) found_.pop_back();
    }

    void finish() {
        finished_ = true;
        resolver_.cancel();
        timer_.cancel();
        for (Probe& probe : probes_) probe.socket.close();
        const std::lock_guard lock(mutex_);
        if (const Done done = std::exchange(done_, nullptr)) done(std::move(found_));
    }

    boost::asio::io_context& context_;
    ip::udp::resolver resolver_;
    boost::asio::steady_timer timer_;
    std::list<Probe> probes_;
    std::vector<FoundServer> found_;
    bool finished_ = false;
    std::recursive_mutex mutex_;  // `done_` may destroy the search.
    Done done_;
};

ServerSearch::ServerSearch(Loop& loop, std::vector<wire::ServerAddress> targets,
                           std::function<void(std::vector<FoundServer>)> done, Duration wait)
    : asker_(std::make_shared<Asker>(loop.context(), std::move(done))) {
    asker_->start(std::move(targets), wait);
}

ServerSearch::~ServerSearch() { asker_->cancel(); }

}  // namespace cwo::net

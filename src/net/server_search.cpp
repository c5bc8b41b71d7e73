#include "net/server_search.hpp"

#include <boost/asio/post.hpp>

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

#include "net/adapters.hpp"
#include "net/sockets/discovery_socket.hpp"

namespace cwo::net {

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

    Asker(asio::io_context& context, Done done)
        : context_(context), resolver_(context), timer_(context), done_(std::move(done)) {}

    void start(std::vector<wire::ServerAddress> targets, Duration wait) {
        asio::post(context_, [this, self = shared_from_this(), all = std::move(targets), wait] {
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
        asio::post(context_, [self = shared_from_this()] { self->finish(); });
    }

private:
    struct Probe {
        Probe(asio::io_context& context, udp::endpoint to) : socket(context), target(std::move(to)) {}

        DiscoverySocket socket;
        udp::endpoint target;
    };

    void after(Duration wait, const std::function<void()>& work) {
        timer_.expires_after(wait);
        timer_.async_wait([this, self = shared_from_this(), work](const ErrorCode&) {
            if (!finished_) work();
        });
    }

    void resolve(const wire::ServerAddress& target) {
        ErrorCode not_numeric;
        const asio::ip::address numeric = asio::ip::make_address(target.host, not_numeric);
        if (!not_numeric) {
            ask({numeric, target.port});
            return;
        }
        resolver_.async_resolve(target.host, std::to_string(target.port), udp::resolver::numeric_service,
                                [this, self = shared_from_this(), host = target.host](
                                    const ErrorCode& error, const udp::resolver::results_type& results) {
                                    if (finished_) return;
                                    if (error) log::warning("Cannot look up {}: {}", host, error.message());
                                    for (const auto& result : results) ask(result.endpoint());
                                });
    }

    void ask(const udp::endpoint& target) {
        DiscoverySocket& asking = probes_.emplace_back(context_, target).socket;
        ErrorCode error;
        asking.socket().open(target.protocol(), error);
        // Bound to loopback where that is enough, so that no firewall need ask the person.
        const asio::ip::address loopback = target.address().is_v4()
                                               ? asio::ip::address(asio::ip::address_v4::loopback())
                                               : asio::ip::address(asio::ip::address_v6::loopback());
        const udp::endpoint anywhere(target.protocol(), 0);
        if (!error) asking.socket().bind(target.address().is_loopback() ? udp::endpoint(loopback, 0) : anywhere, error);
        if (error) return;
        asking.socket().set_option(udp::socket::broadcast(true), error);
        asking.listen(shared_from_this(),
                      [this](std::string_view datagram, const udp::endpoint& from) { note(datagram, from); });
        asking.send(wire::discovery_request, target);
    }

    void note(std::string_view datagram, const udp::endpoint& from) {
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

    asio::io_context& context_;
    udp::resolver resolver_;
    asio::steady_timer timer_;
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

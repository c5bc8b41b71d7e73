#include "net/sockets/connector.hpp"

#include <utility>

namespace cwo::net {

Connector::Connector(Loop& loop, NearbySearch nearby, Done done)
    : loop_(loop),
      where_(std::move(nearby)),
      done_(std::move(done)),
      resolver_(loop.context()),
      direct_(loop.context()),
      nearby_(loop.context()) {}

void Connector::start(const wire::ServerAddress& server) {
    key_ = server.key;
    const bool may_search = where_.targets && where_.passed_over.size() < NearbySearch::max_passed_over;
    if (key_ && may_search && wire::range_of_host(server.host) != wire::IpRange::loopback) {
        nearby_.timer.expires_after(head_start);
        nearby_.timer.async_wait(
            [self = shared_from_this()](const ErrorCode& /*cancelled*/) { self->search_nearby(); });
    } else {
        nearby_.failure = asio::error::not_found;
    }

    ErrorCode not_numeric;
    if (const auto address = asio::ip::make_address(server.host, not_numeric); !not_numeric) {
        direct_.addresses.emplace_back(address, server.port);
        try_address(direct_, 0, {});
        return;
    }
    resolver_.async_resolve(
        server.host, std::to_string(server.port), tcp::resolver::numeric_service,
        [self = shared_from_this()](const ErrorCode& /*any*/, const tcp::resolver::results_type& found) {
            self->direct_.addresses.assign(found.begin(), found.end());
            self->try_address(self->direct_, 0, asio::error::host_not_found);
        });
}

void Connector::try_address(Way& way, std::size_t index, const ErrorCode& last_error) {
    if (!done_) return;
    if (index == way.addresses.size()) {
        give_up_on(way, last_error);
        return;
    }
    ErrorCode ignored;
    way.socket.close(ignored);
    way.timer.expires_after(connect_limit);
    way.timer.async_wait([self = shared_from_this(), &way](const ErrorCode& /*cancelled*/) {
        // A wait that is already due cannot be cancelled, so this goes by the timer's present setting.
        ErrorCode unused;
        if (way.timer.expiry() <= asio::steady_timer::clock_type::now()) way.socket.close(unused);
    });
    way.socket.async_connect(way.addresses[index], [self = shared_from_this(), &way, index](const ErrorCode& error) {
        way.timer.expires_at(asio::steady_timer::time_point::max());
        if (error || !way.socket.is_open())
            self->try_address(way, index + 1, way.socket.is_open() ? error : asio::error::timed_out);
        else
            self->finish({}, std::move(way.socket), &way == &self->nearby_);
    });
}

void Connector::search_nearby() {
    if (!done_ || search_ || nearby_.failure) return;
    search_.emplace(loop_, where_.targets(wire::discovery_port), [self = shared_from_this()](const auto& found) {
        for (const FoundServer& server : found)
            if (server.info.key == self->key_)
                self->nearby_.addresses.emplace_back(asio::ip::make_address(server.address.host), server.address.port);
        for (const tcp::endpoint& address : self->where_.passed_over) std::erase(self->nearby_.addresses, address);
        self->try_address(self->nearby_, 0, asio::error::not_found);
    });
}

void Connector::give_up_on(Way& way, const ErrorCode& error) {
    way.failure = error;
    if (direct_.failure && nearby_.failure)
        finish(*direct_.failure, tcp::socket(loop_.context()), false);
    else
        search_nearby();
}

void Connector::finish(const ErrorCode& error, tcp::socket socket, bool discovered) {
    const Done done = std::exchange(done_, nullptr);
    cancel();
    if (done) done(error, std::move(socket), discovered);
}

void Connector::cancel() {
    done_ = nullptr;
    resolver_.cancel();
    search_.reset();
    for (Way* way : {&direct_, &nearby_}) {
        ErrorCode ignored;
        way->timer.cancel();
        way->socket.close(ignored);
    }
}

}  // namespace cwo::net

#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/steady_timer.hpp>

#include <memory>

#include "net/loop.hpp"

// This folder is private to net/, and its headers alone bring in Asio.
namespace cwo::net {

namespace asio = boost::asio;
using asio::ip::tcp;
using asio::ip::udp;
using ErrorCode = boost::system::error_code;

// No delay, and a peer that has vanished is noticed in about half a minute.
void tune_stream(tcp::socket& socket);

// An IPv4 address as itself, even when a dual-stack socket reports it in IPv6 form.
asio::ip::address unmapped(const asio::ip::address& address);
// The reverse.
asio::ip::address_v6 as_ipv6(const asio::ip::address& address);

// Closing a socket with unread input resets it, and the peer may then lose our last words. This ends our side, and
// reads on until the peer ends theirs or two seconds pass.
void close_gently(tcp::socket socket);

// A timer that is only ever moved earlier, since asking the system for each later deadline costs more than a spare
// wake.
class Alarm {
public:
    explicit Alarm(asio::io_context& context) : timer_(context) {}

    // Calls owner->poll() at `time` or before. The alarm must be a member of the owner.
    template <typename Owner>
    void set(Instant time, Owner& owner) {
        if (time >= set_for_) return;
        set_for_ = time;
        timer_.expires_after(std::clamp<Duration>(std::max(time, Instant{}) - now(), Duration{}, 1h));
        timer_.async_wait([this, alive = owner.shared_from_this()](const ErrorCode& cancelled) {
            if (cancelled) return;
            set_for_ = never;
            alive->poll();
        });
    }

    void cancel() { timer_.cancel(); }

private:
    asio::steady_timer timer_;
    Instant set_for_ = never;
};

}  // namespace cwo::net

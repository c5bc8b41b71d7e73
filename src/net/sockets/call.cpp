#include "net/sockets/call.hpp"

#include <boost/asio/post.hpp>

#include <utility>

#include "net/contained.hpp"

namespace cwo::net {
namespace {

// What waits in the socket cannot give way to a newer transform.
constexpr int client_send_buffer_bytes = 32 * 1024;

}  // namespace

Call::Call(asio::io_context& context, Events events)
    : events_(std::move(events)), resolver_(context), timer_(context), stream_(context), datagrams_(context) {}

void Call::dial(const wire::ServerAddress& server) {
    ErrorCode not_numeric;
    if (const auto address = asio::ip::make_address(server.host, not_numeric); !not_numeric) {
        addresses_.emplace_back(address, server.port);
        try_address(0, {});
        return;
    }
    resolver_.async_resolve(
        server.host, std::to_string(server.port), tcp::resolver::numeric_service,
        [self = shared_from_this()](const ErrorCode& error, const tcp::resolver::results_type& found) {
            self->addresses_.assign(found.begin(), found.end());
            self->try_address(0, error ? error : asio::error::host_not_found);
        });
}

void Call::try_address(std::size_t index, const ErrorCode& last_error) {
    if (over_ || index == addresses_.size()) {
        fail(last_error);
        return;
    }
    ErrorCode ignored;
    stream_.close(ignored);
    timer_.expires_after(connect_limit);
    timer_.async_wait([self = shared_from_this()](const ErrorCode& /*cancelled*/) {
        // A wait that is already due cannot be cancelled, so this goes by the timer's present setting.
        ErrorCode unused;
        if (self->timer_.expiry() <= asio::steady_timer::clock_type::now()) self->stream_.close(unused);
    });
    stream_.async_connect(addresses_[index], [self = shared_from_this(), index](const ErrorCode& error) {
        self->timer_.expires_at(asio::steady_timer::time_point::max());
        if (error || self->over_ || !self->stream_.is_open())
            self->try_address(index + 1, self->stream_.is_open() ? error : asio::error::timed_out);
        else
            self->begin(self->addresses_[index]);
    });
}

void Call::begin(const tcp::endpoint& server) {
    tune_stream(stream_);
    ErrorCode error;
    stream_.set_option(tcp::socket::send_buffer_size(client_send_buffer_bytes), error);
    // Without this socket everything still works, over the stream.
    datagrams_.connect({server.address(), server.port()}, error);
    if (!error) datagrams_.non_blocking(true, error);
    if (!error) receive();
    read();
    events_.connected(unmapped(server.address()).is_loopback());
}

void Call::read() {
    stream_.async_read_some(asio::buffer(stream_buffer_),
                            [self = shared_from_this()](const ErrorCode& error, std::size_t size) {
                                if (error) self->fail(error);
                                self->deliver(self->events_.bytes, {self->stream_buffer_.data(), size});
                                if (!self->over_) self->read();
                            });
}

void Call::receive() {
    datagrams_.async_receive(asio::buffer(datagram_buffer_),
                             [self = shared_from_this()](const ErrorCode& error, std::size_t size) {
                                 // A closed port at the other end comes back as an error, and may open again.
                                 if (!error)
                                     self->deliver(self->events_.datagram, {self->datagram_buffer_.data(), size});
                                 if (!self->over_) self->receive();
                             });
}

// After an error the client may be part of the way through the bytes, so it starts afresh on a new connection.
void Call::deliver(const std::function<void(std::string_view)>& event, std::string_view bytes) {
    if (!over_ && !contained([&] { event(bytes); })) fail(asio::error::connection_aborted);
}

void Call::send(std::string_view bytes) {
    unsent_ += bytes;
    if (!awaiting_room_ && !over_) write();
}

void Call::write() {
    ErrorCode error;
    unsent_.erase(0, stream_.write_some(asio::buffer(unsent_), error));
    // After any other error the read fails too, once it has had the server's last words.
    if (unsent_.empty() || (error && error != asio::error::would_block)) return;
    awaiting_room_ = true;
    stream_.async_wait(tcp::socket::wait_write, [self = shared_from_this()](const ErrorCode& failed) {
        self->awaiting_room_ = false;
        if (!failed && !self->over_) self->write();
    });
}

void Call::send_datagram(std::string_view datagram) {
    ErrorCode ignored;
    datagrams_.send(asio::buffer(datagram), 0, ignored);
}

void Call::fail(const ErrorCode& error) {
    if (over_) return;
    hang_up();
    events_.closed(error == asio::error::eof ? "the server closed the connection" : error.message());
}

void Call::hang_up() {
    if (std::exchange(over_, true)) return;
    ErrorCode ignored;
    resolver_.cancel();
    timer_.cancel();
    datagrams_.close(ignored);
    close_gently(std::move(stream_));
}

}  // namespace cwo::net

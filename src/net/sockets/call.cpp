#include "net/sockets/call.hpp"

#include <boost/asio/post.hpp>

#include <utility>

#include "net/contained.hpp"

namespace cwo::net {
namespace {

// What waits in the socket cannot give way to a newer transform.
constexpr int client_send_buffer_bytes = 32 * 1024;

std::optional<client::Failure::Cause> cause_of(const ErrorCode& error) {
    using enum client::Failure::Cause;
    if (error == asio::error::host_not_found) return unknown_host;
    if (error == asio::error::connection_refused) return connection_refused;
    // On the computer's own network, an address that nobody has comes back as an unreachable host.
    if (error == asio::error::timed_out || error == asio::error::host_unreachable) return connection_timed_out;
    if (error == asio::error::network_unreachable || error == asio::error::network_down ||
        error == asio::error::address_family_not_supported || error == boost::system::errc::address_not_available)
        return no_route;
    return std::nullopt;
}

}  // namespace

Call::Call(Loop& loop, Events events)
    : events_(std::move(events)), loop_(loop), stream_(loop.context()), datagrams_(loop.context()) {}

void Call::dial(const wire::ServerAddress& server, const NearbySearch& nearby) {
    connector_ = std::make_shared<Connector>(
        loop_, nearby, [self = shared_from_this()](const ErrorCode& error, tcp::socket socket, bool discovered) {
            self->begin(error, std::move(socket), discovered);
        });
    connector_->start(server);
}

void Call::begin(ErrorCode error, tcp::socket socket, bool discovered) {
    const tcp::endpoint server = error ? tcp::endpoint() : socket.remote_endpoint(error);
    if (const auto cause = cause_of(error)) {
        hang_up();
        events_.unreachable(*cause);
    }
    if (error) {
        fail(error);
        return;
    }
    stream_ = std::move(socket);
    tune_stream(stream_);
    stream_.set_option(tcp::socket::send_buffer_size(client_send_buffer_bytes), error);
    // Without this socket everything still works, over the stream.
    datagrams_.connect({server.address(), server.port()}, error);
    if (!error) datagrams_.non_blocking(true, error);
    if (!error) receive();
    read();
    events_.connected(unmapped(server.address()).is_loopback(), discovered ? std::optional(server) : std::nullopt);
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
    if (connector_) connector_->cancel();
    datagrams_.close(ignored);
    close_gently(std::move(stream_));
}

}  // namespace cwo::net

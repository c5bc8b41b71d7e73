#include "net/server.hpp"

#include <boost/asio/post.hpp>

#include <unordered_map>

#include "model/log.hpp"
#include "net/addresses.hpp"
#include "net/contained.hpp"
#include "net/fine_timer.hpp"
#include "net/sockets/datagram_port.hpp"
#include "net/sockets/listeners.hpp"
#include "relay/nap.hpp"

namespace cwo::net {
namespace {

// Linux doubles it. Left to grow, the buffer would hold megabytes of stale lines for a slow reader.
constexpr int send_buffer_bytes = 128 * 1024;
#ifdef _WIN32
constexpr Duration shortest_sleep = 15ms;
#else
constexpr Duration shortest_sleep{};
#endif
constexpr int datagram_batches_per_turn = 16;
constexpr Duration accept_log_interval = 10s;

relay::Peer describe_peer(const asio::ip::address& remote) {
    const asio::ip::address address = unmapped(remote);
    const std::string text = address.to_string();
    return {text, network_named(text.substr(0, text.find('%'))), address.is_loopback()};
}

}  // namespace

class Server::Sockets final : public relay::Transport, public std::enable_shared_from_this<Sockets> {
public:
    Sockets(asio::io_context& context, Listeners listeners, relay::Settings settings)
        : context_(context),
          bound_(listeners.stream.local_endpoint()),
          acceptor_(std::move(listeners.stream)),
          datagrams_(std::move(listeners.datagrams)),
          accept_timer_(context),
          alarm_(context),
          relay_(std::move(settings), *this) {}

    const tcp::endpoint& bound() const { return bound_; }

    void start() {
        asio::post(context_, [self = shared_from_this()] {
            self->accept();
            self->await_datagrams();
        });
    }

    void with_relay(std::function<void(relay::Relay&, Instant)> work) {
        asio::post(context_, [self = shared_from_this(), work = std::move(work)] {
            work(self->relay_, now());
            self->poll();
        });
    }

    void stop(Instant time) {
        stopped_ = true;
        relay_.shut_down(time);
        datagrams_.flush();
        ErrorCode ignored;
        acceptor_.close(ignored);
        datagrams_.close();
        accept_timer_.cancel();
        alarm_.cancel();
    }

    // Once every socket that is ready has had its turn, so that what came together goes out together.
    void poll() {
        if (std::exchange(poll_posted_, true)) return;
        asio::post(context_, [self = shared_from_this()] { self->run_relay(); });
    }

    std::size_t write(relay::ConnectionId id, std::span<const std::string_view> parts) override {
        const auto found = streams_.find(id);
        if (found == streams_.end()) return 0;
        Stream& stream = *found->second;
        buffers_.clear();
        std::size_t wanted = 0;
        for (const std::string_view part : parts) {
            if (!part.empty()) buffers_.emplace_back(part.data(), part.size());
            wanted += part.size();
        }
        ErrorCode error;
        const std::size_t taken = stream.socket.write_some(std::span(buffers_), error);
        // After any other error the read fails too, and that ends the session.
        if (taken < wanted && (!error || error == asio::error::would_block)) await_room(found->second);
        return taken;
    }

    void close(relay::ConnectionId id) override {
        if (auto stream = streams_.extract(id)) close_gently(std::move(stream.mapped()->socket));
    }

    void send_datagram(const relay::Endpoint& to, std::string_view datagram) override { datagrams_.send(to, datagram); }

private:
    struct Stream {
        relay::ConnectionId id;
        tcp::socket socket;
        bool awaiting_room = false;
        std::array<char, 4096> buffer{};
    };

    void run_relay() {
        poll_posted_ = false;
        if (stopped_) return;
        Instant next = now() + pause_after_error;
        contained([&] { next = relay_.poll(now()); });
        datagrams_.flush();
        const auto nap_end = naps_.nap_until(now(), next, relay_.gathering_until());
        if (!nap_end) {
            alarm_.set(next, *this);
            return;
        }
        sleep_until(*nap_end);
        // Two turns, and no poll between, so that all that came meanwhile is read before the flush.
        poll_posted_ = true;
        asio::post(context_, [self = shared_from_this()] {
            self->poll_posted_ = false;
            self->poll();
        });
    }

    void accept() {
        acceptor_.async_accept([self = shared_from_this()](const ErrorCode& error, tcp::socket socket) {
            if (self->stopped_) return;
            if (error) {
                self->pause_accepting(error);
                return;
            }
            self->naps_.note_unread_input();
            self->accept();
            self->adopt(std::move(socket));
        });
    }

    // Out of descriptors, most likely. Those who are in play on, and the rest wait in the system's queue.
    void pause_accepting(const ErrorCode& error) {
        if (now() >= accept_logged_ + accept_log_interval) {
            accept_logged_ = now();
            log::warning("Cannot accept connections for now: {}", error.message());
        }
        accept_timer_.expires_after(pause_after_error);
        accept_timer_.async_wait([self = shared_from_this()](const ErrorCode& /*cancelled*/) {
            if (!self->stopped_) self->accept();
        });
    }

    void adopt(tcp::socket socket) {
        ErrorCode error;
        const tcp::endpoint remote = socket.remote_endpoint(error);
        if (error) return;
        tune_stream(socket);
        socket.set_option(tcp::socket::send_buffer_size(send_buffer_bytes), error);
        const relay::ConnectionId id{++last_id_};
        const auto stream = streams_[id] = std::make_shared<Stream>(Stream{id, std::move(socket)});
        serve(stream, [&] { relay_.on_connected(id, describe_peer(remote.address()), now()); });
    }

    // After an error the relay may be part of the way through this client's bytes, so the connection ends.
    template <typename Step>
    void serve(const std::shared_ptr<Stream>& stream, Step step) {
        if (contained(step)) {
            read(stream);
        } else {
            close(stream->id);
            relay_.on_closed(stream->id, now());
        }
        poll();
    }

    void read(const std::shared_ptr<Stream>& stream) {
        if (!stream->socket.is_open()) return;
        stream->socket.async_read_some(asio::buffer(stream->buffer), [self = shared_from_this(), stream](
                                                                         const ErrorCode& error, std::size_t size) {
            if (error) {
                self->relay_.on_closed(stream->id, now());
                self->poll();
                return;
            }
            if (size == stream->buffer.size()) self->naps_.note_unread_input();
            self->serve(stream, [&] { self->relay_.on_bytes(stream->id, {stream->buffer.data(), size}, now()); });
        });
    }

    void await_room(const std::shared_ptr<Stream>& stream) {
        if (std::exchange(stream->awaiting_room, true)) return;
        stream->socket.async_wait(tcp::socket::wait_write, [self = shared_from_this(), stream](const ErrorCode& error) {
            stream->awaiting_room = false;
            if (error) return;
            self->relay_.on_writable(stream->id, now());
            self->poll();
        });
    }

    void await_datagrams() {
        datagrams_.watch([self = shared_from_this()] {
            contained([&] { self->read_datagrams(); });
            self->poll();
        });
    }

    void read_datagrams() {
        for (int turn = 0; turn < datagram_batches_per_turn; ++turn) {
            const auto batch = datagrams_.receive();
            const Instant time = now();
            for (const auto& [from, bytes] : batch) relay_.on_datagram(from, bytes, time);
            if (batch.size() < DatagramPort::batch) return;
        }
        naps_.note_unread_input();
    }

    asio::io_context& context_;
    FineTimer fine_timer_;
    tcp::endpoint bound_;
    tcp::acceptor acceptor_;
    DatagramPort datagrams_;
    asio::steady_timer accept_timer_;
    Instant accept_logged_{};
    Alarm alarm_;
    std::unordered_map<relay::ConnectionId, std::shared_ptr<Stream>> streams_;
    std::uint64_t last_id_ = 0;
    std::vector<asio::const_buffer> buffers_;
    bool poll_posted_ = false;
    relay::NapPolicy naps_{shortest_sleep};
    bool stopped_ = false;
    relay::Relay relay_;
};

Server::Server(Loop& loop, const std::string& bind, std::uint16_t port, relay::Settings settings)
    : sockets_(std::make_shared<Sockets>(loop.context(), listen_on(loop.context(), bind, port), std::move(settings))) {
    sockets_->start();
}

Server::~Server() {
    sockets_->with_relay([sockets = sockets_.get()](relay::Relay& /*relay*/, Instant time) { sockets->stop(time); });
}

std::uint16_t Server::port() const { return sockets_->bound().port(); }
std::string Server::address() const { return sockets_->bound().address().to_string(); }
bool Server::loopback_only() const { return unmapped(sockets_->bound().address()).is_loopback(); }
bool Server::on_every_address() const { return sockets_->bound().address().is_unspecified(); }

void Server::with_relay(std::function<void(relay::Relay&, Instant)> work) { sockets_->with_relay(std::move(work)); }

}  // namespace cwo::net

#include "net/sockets/common.hpp"

#include <array>
#include <atomic>

namespace cwo::net {
namespace {

#ifdef _WIN32
// Windows 10's numbers, which MinGW's headers lack.
constexpr int keep_alive_idle = 3;
constexpr int keep_alive_count = 16;
constexpr int keep_alive_interval = 17;
#else
constexpr int keep_alive_idle = TCP_KEEPIDLE;
constexpr int keep_alive_count = TCP_KEEPCNT;
constexpr int keep_alive_interval = TCP_KEEPINTVL;
#endif

void set_tcp_option(tcp::socket& socket, int option, int value) {
    ::setsockopt(socket.native_handle(), IPPROTO_TCP, option, reinterpret_cast<const char*>(&value), sizeof value);
}

class Lingerer : public std::enable_shared_from_this<Lingerer> {
public:
    static constexpr int most_at_once = 256;
    static inline std::atomic<int> count = 0;

    explicit Lingerer(tcp::socket socket) : socket_(std::move(socket)), timer_(socket_.get_executor(), 2s) { ++count; }
    ~Lingerer() { --count; }

    void start() {
        timer_.async_wait([self = shared_from_this()](const ErrorCode& /*cancelled*/) {
            ErrorCode ignored;
            self->socket_.close(ignored);
        });
        discard();
    }

private:
    void discard() {
        socket_.async_read_some(asio::buffer(buffer_),
                                [self = shared_from_this()](const ErrorCode& error, std::size_t /*size*/) {
                                    if (error)
                                        self->timer_.cancel();
                                    else
                                        self->discard();
                                });
    }

    tcp::socket socket_;
    asio::steady_timer timer_;
    std::array<char, 8192> buffer_{};
};

}  // namespace

void tune_stream(tcp::socket& socket) {
    ErrorCode ignored;
    socket.non_blocking(true, ignored);
    socket.set_option(tcp::no_delay(true), ignored);
    socket.set_option(tcp::socket::keep_alive(true), ignored);
    set_tcp_option(socket, keep_alive_idle, 15);
    set_tcp_option(socket, keep_alive_interval, 5);
    set_tcp_option(socket, keep_alive_count, 3);
#ifdef TCP_USER_TIMEOUT
    set_tcp_option(socket, TCP_USER_TIMEOUT, 35'000);  // Keep-alive is silent while anything is unacknowledged.
#endif
}

asio::ip::address unmapped(const asio::ip::address& address) {
    if (address.is_v6() && address.to_v6().is_v4_mapped())
        return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
    return address;
}

asio::ip::address_v6 as_ipv6(const asio::ip::address& address) {
    return address.is_v6() ? address.to_v6() : asio::ip::make_address_v6(asio::ip::v4_mapped, address.to_v4());
}

void close_gently(tcp::socket socket) {
    ErrorCode error;
    socket.cancel(error);
    socket.shutdown(tcp::socket::shutdown_send, error);
    if (!error && Lingerer::count < Lingerer::most_at_once) std::make_shared<Lingerer>(std::move(socket))->start();
}

}  // namespace cwo::net

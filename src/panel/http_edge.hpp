#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "net/loop.hpp"
#include "panel/http.hpp"
#include "wire/address.hpp"

// HTTP on real sockets. Both ends share one source file, because Beast is slow to compile.
namespace cwo::panel {

// Serves from a thread of its own, so that no browser can delay the relay.
class HttpServer {
public:
    static constexpr std::size_t max_connections = 64;  // Beyond it the one that has waited longest is closed.
    static constexpr std::size_t max_header_bytes = std::size_t{16} * 1024;
    static constexpr std::size_t max_body_bytes = std::size_t{8} * 1024;
    static constexpr Duration usual_patience = 15s;  // For a whole request to arrive, or a whole response to leave.

    using Handler = std::function<Response(const Request&)>;

    // Port 0 takes a free one. Throws std::runtime_error with the cause.
    HttpServer(const wire::ServerAddress& address, Handler handler, Duration patience = usual_patience);
    // After it, the handler is not called.
    ~HttpServer();

    // With a numeric host, and the port that was taken.
    wire::ServerAddress address() const;

private:
    class Listener;
    net::Loop loop_;
    std::shared_ptr<Listener> listener_;
};

inline constexpr const char* nothing_listens = "nothing listens there";

// Sends one request and waits for the answer. Throws std::runtime_error with the cause when none comes.
Response fetch(const wire::ServerAddress& server, const Request& request, Duration patience = 10s);

}  // namespace cwo::panel

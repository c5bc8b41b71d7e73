#include "panel/http_edge.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <algorithm>
#include <list>
#include <optional>
#include <utility>

#include "model/log.hpp"
#include "net/exclusive.hpp"

namespace cwo::panel {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t max_fetched_bytes = std::size_t{64} * 1024 * 1024;
constexpr Duration accept_pause = 250ms;

// Hides a handler's type, so that Beast's templates are built once and no call looks like recursion.
using Transferred = std::function<void(const error_code&, std::size_t)>;

tcp::resolver::results_type look_up(asio::io_context& context, const wire::ServerAddress& address) {
    return tcp::resolver(context).resolve(address.host, std::to_string(address.port), tcp::resolver::numeric_service);
}

bool is_parse_error(const error_code& error) {
    return error.category() == error_code(http::error::bad_method).category();
}

std::runtime_error plain_error(const error_code& error) {
    if (error == asio::error::address_in_use) return std::runtime_error("the port is in use");
    if (error == asio::error::connection_refused) return std::runtime_error(nothing_listens);
    return std::runtime_error(error.message());
}

}  // namespace

// One connection of a browser or a script.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
public:
    HttpConnection(tcp::socket socket, const HttpServer::Handler& handler, Duration patience)
        : socket_(std::move(socket)), timer_(socket_.get_executor()), handler_(handler), patience_(patience) {}

    void read_request() {
        auto& parser = parser_.emplace();
        parser.header_limit(HttpServer::max_header_bytes);
        parser.body_limit(HttpServer::max_body_bytes);
        restart_timer();
        http::async_read(socket_, buffer_, parser,
                         then([this, &parser](const error_code& error) { on_request(error, parser.release()); }));
    }

    void close() {
        error_code ignored;
        socket_.close(ignored);
        timer_.cancel();
    }

    bool is_open() const { return socket_.is_open(); }
    asio::steady_timer::time_point deadline() const { return timer_.expiry(); }

private:
    Transferred then(const std::function<void(const error_code&)>& step) {
        return [self = shared_from_this(), step](const error_code& error, std::size_t) {
            if (self->is_open()) step(error);
        };
    }

    void restart_timer() {
        timer_.expires_after(patience_);
        timer_.async_wait([self = shared_from_this()](const error_code& cancelled) {
            if (!cancelled && self->deadline() <= std::chrono::steady_clock::now()) self->close();
        });
    }

    void on_request(const error_code& error, const http::request<http::string_body>& request) {
        if (!error) {
            const Response response =
                handler_({request.method_string(), request.target(), request[http::field::host],
                          request[http::field::origin], request[http::field::authorization], request.body(),
                          request["X-Forwarded-Host"], request["Sec-Fetch-Site"]});
            send(response, request.keep_alive(), request.method() == http::verb::head);
        } else if (error == http::error::body_limit) {
            send(error_response(status::body_too_large, "The body is too large."));
        } else if (error == http::error::header_limit || error == http::error::buffer_overflow) {
            send(error_response(status::headers_too_large, "The headers are too large."));
        } else if (error != http::error::end_of_stream && is_parse_error(error)) {
            send(error_response(status::bad_request, "This is the panel's port, which speaks only HTTP."));
        } else {
            close();
        }
    }

    void send(const Response& response, bool keep_alive = false, bool head_only = false) {
        reply_ = {};
        reply_.result(response.status);
        reply_.set(http::field::content_type, response.content_type);
        for (const auto& [name, value] : response.headers) reply_.set(name, value);
        reply_.keep_alive(keep_alive);
        reply_.content_length(response.body.size());
        if (!head_only) reply_.body() = response.body;
        restart_timer();
        http::async_write(socket_, reply_, then([this, keep_alive](error_code error) {
                              reply_ = {};
                              if (!error && keep_alive) {
                                  read_request();
                              } else {
                                  socket_.shutdown(tcp::socket::shutdown_send, error);
                                  drain();
                              }
                          }));
    }

    // Closing with input unread would reset the connection, and the answer with it.
    void drain() {
        buffer_.clear();
        socket_.async_read_some(buffer_.prepare(4096),
                                then([this](const error_code& error) { error ? close() : drain(); }));
    }

    tcp::socket socket_;
    asio::steady_timer timer_;
    const HttpServer::Handler& handler_;
    Duration patience_;
    boost::beast::flat_buffer buffer_{HttpServer::max_header_bytes + HttpServer::max_body_bytes};
    std::optional<http::request_parser<http::string_body>> parser_;
    http::response<http::string_body> reply_;
};

class HttpServer::Listener : public std::enable_shared_from_this<Listener> {
public:
    Listener(asio::io_context& context, const wire::ServerAddress& address, Handler handler, Duration patience)
        : acceptor_(context), pause_(context), handler_(std::move(handler)), patience_(patience) {
        const tcp::endpoint wanted = look_up(context, address).begin()->endpoint();
        acceptor_.open(wanted.protocol());
        if (wanted.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false));
#ifndef _WIN32
        // On Windows this would let two servers share the port.
        acceptor_.set_option(tcp::acceptor::reuse_address(true));
#endif
        net::keep_port_exclusive(acceptor_);
        acceptor_.bind(wanted);
        acceptor_.listen();
        address_ = {acceptor_.local_endpoint().address().to_string(), acceptor_.local_endpoint().port()};
    }

    const wire::ServerAddress& address() const { return address_; }

    void accept() {
        acceptor_.async_accept([this, self = shared_from_this()](const error_code& error, tcp::socket socket) {
            if (!acceptor_.is_open()) return;
            if (error) {
                wait_out(error);
                return;
            }
            failing_ = false;
            accept();
            admit(std::move(socket));
        });
    }

    void close() {
        error_code ignored;
        acceptor_.close(ignored);
        pause_.cancel();
        for (const auto& connection : connections_) connection->close();
        connections_.clear();
    }

private:
    void admit(tcp::socket socket) {
        connections_.remove_if([](const auto& connection) { return !connection->is_open(); });
        if (connections_.size() == max_connections) {
            const auto stalest = std::ranges::min_element(connections_, {}, &HttpConnection::deadline);
            (*stalest)->close();
            connections_.erase(stalest);
        }
        error_code ignored;
        socket.set_option(tcp::no_delay(true), ignored);
        connections_.emplace_back(std::make_shared<HttpConnection>(std::move(socket), handler_, patience_))
            ->read_request();
    }

    // The process is most likely out of descriptors, so trying again at once would spin.
    void wait_out(const error_code& error) {
        if (!std::exchange(failing_, true)) log::warning("The panel cannot accept connections: {}", error.message());
        pause_.expires_after(accept_pause);
        pause_.async_wait([self = shared_from_this()](const error_code& cancelled) {
            if (!cancelled) self->accept();
        });
    }

    tcp::acceptor acceptor_;
    asio::steady_timer pause_;
    Handler handler_;
    Duration patience_;
    wire::ServerAddress address_;
    std::list<std::shared_ptr<HttpConnection>> connections_;
    bool failing_ = false;
};

HttpServer::HttpServer(const wire::ServerAddress& address, Handler handler, Duration patience) {
    try {
        listener_ = std::make_shared<Listener>(loop_.context(), address, std::move(handler), patience);
    } catch (const boost::system::system_error& error) {
        throw plain_error(error.code());
    }
    loop_.post([listener = listener_] { listener->accept(); });
}

HttpServer::~HttpServer() {
    loop_.post([listener = std::move(listener_)] { listener->close(); });
}

wire::ServerAddress HttpServer::address() const { return listener_->address(); }

Response fetch(const wire::ServerAddress& server, const Request& request, Duration patience) {
    http::request<http::string_body> message(http::string_to_verb(request.method), request.target, 11, request.body);
    message.set(http::field::host, wire::host_and_port(server));
    message.set(http::field::content_type, "application/json");
    if (!request.authorization.empty()) message.set(http::field::authorization, request.authorization);
    message.prepare_payload();
    http::response_parser<http::string_body> answer;
    answer.body_limit(max_fetched_bytes);
    boost::beast::flat_buffer buffer(max_fetched_bytes);

    asio::io_context context;
    tcp::socket socket(context);
    std::optional<error_code> outcome;
    const Transferred finish = [&](const error_code& error, std::size_t) { outcome = error; };
    const auto await = [&, deadline = std::chrono::steady_clock::now() + patience] {
        context.restart();
        context.run_until(deadline);
        const error_code error = std::exchange(outcome, std::nullopt).value_or(asio::error::timed_out);
        if (error) throw boost::system::system_error(error);
    };
    try {
        asio::async_connect(socket, look_up(context, server),
                            [&](const error_code& error, const tcp::endpoint&) { outcome = error; });
        await();
        http::async_write(socket, message, finish);
        await();
        http::async_read(socket, buffer, answer, finish);
        await();
    } catch (const boost::system::system_error& error) {
        throw plain_error(error.code());
    }
    return {answer.get().result_int(), answer.get()[http::field::content_type], answer.get().body()};
}

}  // namespace cwo::panel

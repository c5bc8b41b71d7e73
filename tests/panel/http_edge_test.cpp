#include "panel/http_edge.hpp"

#include <gmock/gmock.h>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

namespace cwo::panel {
namespace {

using boost::asio::ip::tcp;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::size_t more_than_a_socket_holds = std::size_t{16} * 1024 * 1024;

Response echo(const Request& request) {
    if (request.target == "/large") return {.body = std::string(more_than_a_socket_holds, 'x')};
    return {.body =
                request.method + ' ' + request.target + ' ' + request.origin + request.authorization + request.body};
}

struct Http : testing::Test {
    explicit Http(Duration patience = 10min) : server({"127.0.0.1", 0}, echo, patience) {}

    tcp::socket send(std::string_view bytes) {
        tcp::socket socket(context);
        socket.connect({boost::asio::ip::address_v4::loopback(), server.address().port});
        boost::asio::write(socket, boost::asio::buffer(bytes));
        return socket;
    }

    static std::string until_closed(tcp::socket socket) {
        std::string received;
        boost::system::error_code closed;
        boost::asio::read(socket, boost::asio::dynamic_buffer(received), closed);
        return received;
    }

    boost::asio::io_context context;
    HttpServer server;
};

struct ImpatientHttp : Http {
    ImpatientHttp() : Http(100ms) {}
};

TEST_F(Http, RequestAndAnswerArriveWhole) {
    const Response response =
        fetch(server.address(), {.method = "POST", .target = "/a", .authorization = "b", .body = "c"});
    EXPECT_EQ(response.status, status::ok);
    EXPECT_EQ(response.body, "POST /a bc");
}

TEST_F(Http, OneConnectionServesSeveralRequestsAndHeadHasNoBody) {
    EXPECT_THAT(until_closed(send("GET /1 HTTP/1.1\r\norigin: o\r\n\r\nHEAD /2 HTTP/1.1\r\nConnection: close\r\n\r\n")),
                AllOf(HasSubstr("GET /1 oHTTP/1.1 200"), EndsWith("Content-Length: 8\r\n\r\n")));
}

TEST_F(Http, WhatIsTooLargeOrNotHttpIsToldSo) {
    const std::string filler(100'000, 'x');
    EXPECT_THAT(until_closed(send("POST / HTTP/1.1\r\nContent-Length: 100000\r\n\r\n" + filler)),
                StartsWith("HTTP/1.1 413"));
    EXPECT_THAT(until_closed(send("GET / HTTP/1.1\r\nCookie: " + filler)), StartsWith("HTTP/1.1 431"));
    EXPECT_THAT(until_closed(send("{\"type\":\"transform\"}\r\n\r\n")), StartsWith("HTTP/1.1 400"));
}

TEST_F(Http, IdleConnectionsCannotShutTheOperatorOut) {
    std::vector<tcp::socket> idle;
    for (std::size_t count = 0; count < HttpServer::max_connections; ++count) idle.push_back(send("GET /"));
    EXPECT_EQ(fetch(server.address(), {}).status, status::ok);
    EXPECT_EQ(until_closed(std::move(idle.front())), "");
}

TEST_F(Http, BrowserThatNeverReadsDelaysNoOther) {
    const tcp::socket stalled = send("GET /large HTTP/1.1\r\n\r\n");
    EXPECT_EQ(fetch(server.address(), {}).body, "GET / ");
}

TEST_F(ImpatientHttp, UnfinishedRequestIsDropped) { EXPECT_EQ(until_closed(send("GET / HT")), ""); }

TEST_F(Http, TakenPortIsNamedAsTheCause) {
    EXPECT_THAT([&] { HttpServer(server.address(), echo); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("in use")));
}

TEST_F(Http, FetchGivesUpOnASilentServer) {
    const tcp::acceptor silent(context, {boost::asio::ip::address_v4::loopback(), 0});
    EXPECT_THROW(fetch({"127.0.0.1", silent.local_endpoint().port()}, {}, 100ms), std::runtime_error);
}

}  // namespace
}  // namespace cwo::panel

#include <gmock/gmock.h>

#include <future>
#include <thread>

#include "model/log.hpp"
#include "net/addresses.hpp"
#include "net/connection.hpp"
#include "net/delay_line.hpp"
#include "net/server.hpp"
#include "support/samples.hpp"

namespace cwo::net {
namespace {

template <typename Condition>
bool eventually(Condition condition) {
    for (const Instant deadline = now() + 60s; now() < deadline; std::this_thread::sleep_for(1ms))
        if (condition()) return true;
    return false;
}

// The test's own thread plays the game's.
struct Player {
    Player(Loop& loop, const std::string& host, std::uint16_t port, bool plain = false, Impairment impairment = {})
        : connection(loop, {.server{host, port}, .identity = wire::KeyPair::generate(), .plain = plain}, mailbox,
                     impairment) {}

    void stand_at(double x) const {
        mailbox->send({.place = samples::cellar, .pose{.position{x, 0, 0}}, .client_time = now()});
    }
    const client::Snapshot& latest() const { return mailbox->latest(); }
    bool sees_one_at(double x) const {
        const auto& players = latest().players;
        return players.size() == 1 && players[0].pose.position.x == x;
    }

    std::shared_ptr<client::Mailbox> mailbox = std::make_shared<client::Mailbox>();
    Connection connection;
};

struct Sockets : testing::Test {
    Loop server_loop;
    Loop client_loop;
    relay::Settings settings{.keys = wire::KeyPair::generate()};
};

TEST_F(Sockets, BothKindsOfClientSeeEachOtherMoveAndLeaveOverIpv4AndIpv6) {
    for (const char* host : {"127.0.0.1", "::1"}) {
        Server server(server_loop, host, 0, settings);
        Player secure(client_loop, host, server.port());
        std::optional<Player> plain(std::in_place, client_loop, host, server.port(), true);
        ASSERT_TRUE(eventually([&] { return secure.latest().link.datagrams; })) << host;
        for (int x = 1; x <= 20; ++x) {
            secure.stand_at(x);
            plain->stand_at(-x);
            std::this_thread::sleep_for(1ms);
        }
        EXPECT_TRUE(eventually([&] { return secure.sees_one_at(-20) && plain->sees_one_at(20); }));
        plain.reset();
        EXPECT_TRUE(eventually([&] { return secure.latest().players.empty(); }));
    }
}

TEST_F(Sockets, HostNameIsResolved) {
    Server server(server_loop, "127.0.0.1", 0, settings);
    Player player(client_loop, "localhost", server.port());
    EXPECT_TRUE(eventually([&] { return player.latest().link.phase == client::Phase::online; }));
}

TEST_F(Sockets, ConnectionThatWasMadeWhileTheClientWasSuspendedIsKept) {
    Server server(server_loop, "127.0.0.1", 0, settings);
    std::promise<void> all_posted;
    client_loop.post([posted = all_posted.get_future().share()] { posted.wait(); });
    Player player(client_loop, "127.0.0.1", server.port());
    client_loop.post([] { std::this_thread::sleep_for(5100ms); });  // Past the limit on connecting.
    all_posted.set_value();
    ASSERT_TRUE(eventually([&] { return player.latest().link.phase == client::Phase::online; }));
    EXPECT_EQ(player.latest().link.self, PlayerId{1});
}

TEST_F(Sockets, ClientsFindARestartedServerAndAreSeenThereWithoutAnotherFrame) {
    std::optional<Server> server(std::in_place, server_loop, "127.0.0.1", 0, settings);
    const std::uint16_t port = server->port();
    Player a(client_loop, "127.0.0.1", port);
    Player b(client_loop, "127.0.0.1", port);
    a.stand_at(7);
    ASSERT_TRUE(eventually([&] { return b.sees_one_at(7); }));
    server.reset();
    ASSERT_TRUE(eventually([&] { return b.latest().players.empty(); }));
    std::promise<void> closed;
    server_loop.post([&] { closed.set_value(); });
    closed.get_future().wait();
    server.emplace(server_loop, "127.0.0.1", port, settings);
    EXPECT_TRUE(eventually([&] { return b.sees_one_at(7); }));
}

TEST_F(Sockets, PortInUseIsNamedWithTheRemedy) {
    Server first(server_loop, "127.0.0.1", 0, settings);
    EXPECT_THAT([&] { Server(server_loop, "127.0.0.1", first.port(), settings); },
                testing::ThrowsMessage<std::runtime_error>(
                    testing::AllOf(testing::HasSubstr(std::to_string(first.port())), testing::HasSubstr("--port"))));
}

TEST_F(Sockets, ImpairedLinkShowsInThePing) {
    Server server(server_loop, "127.0.0.1", 0, settings);
    Player player(client_loop, "127.0.0.1", server.port(), false, {.latency = 40ms});
    ASSERT_TRUE(eventually([&] { return player.latest().link.ping.has_value(); }));
    EXPECT_GE(player.latest().link.ping, 80ms);
}

TEST_F(Sockets, ErrorOverOneClientEndsThatConnectionAndFreesItsSlot) {
    log::set_sink(
        [](log::Level /*level*/, std::string_view line) {
            if (line == "Player 1 is \"Ada\"") throw std::runtime_error("planted");
        },
        log::Level::info);
    settings.max_players = 1;
    Server server(server_loop, "127.0.0.1", 0, settings);
    Player player(client_loop, "127.0.0.1", server.port(), true);
    player.mailbox->send({.place = samples::cellar, .profile{.name = std::make_shared<std::string>("Ada")}});
    EXPECT_TRUE(eventually([&] { return player.latest().link.self == PlayerId{2}; }));
    log::set_sink(nullptr, log::Level::info);
}

TEST_F(Sockets, FlushThatMetAnErrorIsTriedAgainWithNoFurtherPacket) {
    settings.record = [errors_left = 5](std::string_view /*lines*/) mutable {
        if (errors_left-- > 0) throw std::runtime_error("planted");
    };
    Server server(server_loop, "127.0.0.1", 0, settings);
    Player a(client_loop, "127.0.0.1", server.port(), true);
    Player b(client_loop, "127.0.0.1", server.port(), true);
    ASSERT_TRUE(eventually([&] { return b.latest().link.phase == client::Phase::online; }));
    a.stand_at(7);
    EXPECT_TRUE(eventually([&] { return b.sees_one_at(7); }));
}

TEST(Addresses, NetworkIsTheIpv4AddressOrTheIpv6PrefixHoweverItIsWritten) {
    EXPECT_EQ(network_named("::ffff:192.0.2.1"), "192.0.2.1");
    EXPECT_EQ(network_named("2001:DB8:0:1:2:3:4:5"), "2001:db8:0:1::/64");
    EXPECT_EQ(network_named("2001:db8:0:1::/64"), "2001:db8:0:1::/64");
    EXPECT_THROW(network_named("10.0.0.300"), std::invalid_argument);
}

TEST(DelayLine, LosesDatagramsButOnlyDelaysTheStreamAndKeepsItsOrder) {
    DelayLine line({50ms, 20ms, 0.25}, 1);
    std::vector<int> stream;
    int datagrams = 0;
    for (int count = 0; count < 1000; ++count) {
        line.add_stream(samples::start, [&stream, count] { stream.push_back(count); });
        line.add_datagram(samples::start, [&] { ++datagrams; });
    }
    line.deliver_due(samples::start + 29ms);
    EXPECT_EQ(datagrams, 0);
    line.deliver_due(samples::start + 1s);
    EXPECT_NEAR(datagrams, 750, 50);
    EXPECT_EQ(stream.size(), 1000U);
    EXPECT_TRUE(std::ranges::is_sorted(stream));
}

}  // namespace
}  // namespace cwo::net

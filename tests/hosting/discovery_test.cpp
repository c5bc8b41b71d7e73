#include "net/discovery_responder.hpp"
#include "net/server_search.hpp"

#include <gmock/gmock.h>

#include <future>

namespace cwo {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

wire::IpAddress ipv4(int a, int b, int c, int d) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    return {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, byte(a), byte(b), byte(c), byte(d)};
}

std::string reply_with(const std::string& fields) {
    return R"({"type":"discoverResponse","protocol":"commonwealth-online","version":1,)" + fields + '}';
}

TEST(DiscoveryPackets, RequestIsKnownInAnySpelling) {
    EXPECT_TRUE(wire::is_discovery_request(wire::discovery_request));
    EXPECT_TRUE(
        wire::is_discovery_request(R"( {"version":1.0, "protocol":"commonwealth-online","type":"discover","x":[]} )"));
}

TEST(DiscoveryPackets, NothingElseIsARequest) {
    const std::string request(wire::discovery_request);
    for (std::size_t size = 0; size < request.size(); ++size)
        EXPECT_FALSE(wire::is_discovery_request(request.substr(0, size)));
    for (const std::string& other :
         {std::string(R"({"type":"discover","protocol":"another-game","version":1})"),
          std::string(R"({"type":"discover","protocol":"commonwealth-online"})"), std::string(2000, '['),
          request + std::string(wire::max_discovery_bytes, ' '), wire::encode_discovery_reply({.port = 1})}) {
        EXPECT_FALSE(wire::is_discovery_request(other)) << other;
    }
}

TEST(DiscoveryPackets, ReplyHasTheAgreedFields) {
    const wire::ServerInfo info{"Zoë's \"place\"", "", 7777, 3, 100, true, "abc"};
    EXPECT_EQ(wire::encode_discovery_reply(info),
              reply_with(R"("name":"Zoë's \"place\"","description":"","port":7777,"players":3,"maxPlayers":100,)"
                         R"("passworded":true,"instance":"abc")"));
    EXPECT_EQ(wire::decode_discovery_reply(wire::encode_discovery_reply(info)), info);
}

TEST(DiscoveryPackets, ReplyNeedsAPortAndNothingMore) {
    EXPECT_EQ(wire::decode_discovery_reply(reply_with(R"("port":80.0,"name":5,"players":-1)")),
              wire::ServerInfo{.port = 80});
    for (const std::string port : {"0", "65536", "-1", "1.5", "1e99", "\"80\""}) {
        EXPECT_EQ(wire::decode_discovery_reply(reply_with("\"port\":" + port)), std::nullopt) << port;
    }
}

TEST(DiscoveryPackets, NameCannotReachTheTerminal) {
    const auto info =
        wire::decode_discovery_reply(reply_with(R"("port":1,"name":"\u001b[2J\n)" + std::string(99, 'x') + '"'));
    EXPECT_EQ(info.value().name, "?[2J?" + std::string(59, 'x'));
}

TEST(DiscoveryGate, OnlyLocalAddressesAreAnswered) {
    wire::DiscoveryGate gate;
    for (const wire::IpAddress& local :
         {ipv4(127, 0, 0, 1), ipv4(10, 9, 8, 7), ipv4(172, 16, 0, 1), ipv4(172, 31, 0, 1), ipv4(192, 168, 1, 2),
          ipv4(169, 254, 0, 1), wire::IpAddress{0xFD}, wire::IpAddress{0xFE, 0x80}}) {
        EXPECT_TRUE(gate.admits(local, {}));
    }
    for (const wire::IpAddress& far :
         {ipv4(203, 0, 113, 9), ipv4(172, 15, 0, 1), ipv4(172, 32, 0, 1), ipv4(100, 64, 0, 1), ipv4(0, 0, 0, 0),
          wire::IpAddress{0x20, 0x01, 0x0D, 0xB8}, wire::IpAddress{}}) {
        EXPECT_FALSE(gate.admits(far, {}));
    }
}

TEST(DiscoveryGate, FloodGetsFourASecondAndStarvesNobodyElse) {
    wire::DiscoveryGate gate;
    int answers = 0;
    for (Instant now{}; now < Instant{10s}; now += 1ms) answers += gate.admits(ipv4(10, 0, 0, 1), now) ? 1 : 0;
    EXPECT_EQ(answers, 40);
    EXPECT_TRUE(gate.admits(ipv4(10, 0, 0, 2), Instant{10s - 1ms}));
}

TEST(DiscoveryGate, ManySourcesShareThirtyTwoASecond) {
    wire::DiscoveryGate gate;
    int answers = 0;
    for (int source = 0; source < 1000; ++source) {
        answers += gate.admits(ipv4(10, 0, source / 256, source % 256), Instant{source * 1ms}) ? 1 : 0;
    }
    EXPECT_EQ(answers, 32);
}

struct Discovery : testing::Test {
    std::vector<net::FoundServer> search(std::vector<wire::ServerAddress> targets) {
        std::promise<std::vector<net::FoundServer>> found;
        const net::ServerSearch running(loop, std::move(targets), [&](auto servers) { found.set_value(servers); }, 1s);
        return found.get_future().get();
    }

    net::Loop loop;
    net::Server server{loop, "127.0.0.1", 0, {.keys = wire::KeyPair::generate(), .name = "Sanctum", .max_players = 8}};
    net::DiscoveryResponder responder{loop, server, 0};
    wire::ServerAddress target{"127.0.0.1", responder.port()};
};

TEST_F(Discovery, ServerAskedTwiceIsFoundOnce) {
    const auto found = search({target, target});
    ASSERT_THAT(found, SizeIs(1));
    EXPECT_EQ(found[0].address, (wire::ServerAddress{"127.0.0.1", server.port()}));
    EXPECT_EQ(found[0].info.name, "Sanctum");
    EXPECT_EQ(found[0].info.max_players, 8U);
}

TEST_F(Discovery, SearchEndsWhenNobodyAnswers) { EXPECT_THAT(search({{"127.0.0.1", server.port()}}), IsEmpty()); }

TEST_F(Discovery, SearchThatIsDestroyedNeverReports) {
    std::promise<void> release;
    loop.post([held = release.get_future().share()] { held.wait(); });
    {
        const net::ServerSearch abandoned(loop, {target}, [](const auto&) { ADD_FAILURE(); }, 0s);
    }
    release.set_value();
    EXPECT_THAT(search({target}), SizeIs(1));
}

TEST_F(Discovery, TakenPortIsAnError) {
    EXPECT_THAT([&] { net::DiscoveryResponder(loop, server, responder.port()); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("is in use")));
}

}  // namespace
}  // namespace cwo

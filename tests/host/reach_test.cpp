#include "host/reach.hpp"

#include <gmock/gmock.h>

namespace cwo::host {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using State = forward::Status::State;

struct WhoCanJoin : testing::Test {
    static wire::IpAddress ip(const char* text) { return wire::parse_ip(text).value(); }

    void add(const char* adapter, const char* address, std::optional<std::uint32_t> metric = std::nullopt) {
        net::OwnAddress own{{ip(address), 24}, adapter, static_cast<std::uint32_t>(std::hash<std::string>()(adapter))};
        if (metric) own.default_route = {.metric = *metric};
        network.addresses.push_back(own);
    }
    void router_grants(const char* outside, std::uint16_t port) {
        settings.forward = true;
        network.ipv4 = {.state = State::open, .outside = ip(outside), .port = port, .udp = true};
    }

    Reach reach() const { return describe_reach(settings, {bound, 7777, PublicKey{}}, network); }
    std::vector<std::string> invites() const {
        std::vector<std::string> all;
        for (const Invite& each : reach().invites)
            all.push_back(fmt::format("{} {}", wire::host_and_port(each.address), audience_name(each.audience)));
        return all;
    }

    Settings settings;
    std::string bound = "::";
    net::NetworkState network;
};

TEST_F(WhoCanJoin, DefaultRouteComesFirstAndVirtualMachinesAdaptersAreLeftOut) {
    add("Ethernet 2 VirtualBox Host-Only Ethernet Adapter", "192.168.56.1");
    EXPECT_THAT(invites(), ElementsAre("192.168.56.1:7777 computer"));
    add("tailscale0", "100.101.1.2");
    add("eth1", "10.0.0.2");
    add("wlan0", "192.168.2.7", 600);
    add("vEthernet (External)", "192.168.1.7", 100);
    EXPECT_THAT(invites(), ElementsAre("192.168.1.7:7777 home", "192.168.2.7:7777 home", "10.0.0.2:7777 home",
                                       "100.101.1.2:7777 vpn"));
    EXPECT_THAT(reach().advice, HasSubstr("--forward"));
    EXPECT_FALSE(reach().warning);
}

TEST_F(WhoCanJoin, Ipv6IsBestOnlyWhenItIsOpenAndIpv4IsNot) {
    add("eth0", "2001:db8::7", 0);
    add("eth0", "fd00::7", 0);
    add("eth0", "192.168.1.7", 0);
    EXPECT_THAT(invites(), ElementsAre("192.168.1.7:7777 home", "[2001:db8::7]:7777 internet"));
    network.ipv6 = {.state = State::open, .outside = ip("2001:db8::7"), .port = 7777};
    router_grants("100.64.3.4", 7777);
    EXPECT_THAT(invites(), ElementsAre("[2001:db8::7]:7777 internet", "192.168.1.7:7777 home"));
    router_grants("203.0.113.5", 7778);
    EXPECT_THAT(invites(),
                ElementsAre("203.0.113.5:7778 internet", "[2001:db8::7]:7777 internet", "192.168.1.7:7777 home"));
    EXPECT_EQ(reach().advice, "");
    bound = "0.0.0.0";
    EXPECT_THAT(invites(), ElementsAre("203.0.113.5:7778 internet", "192.168.1.7:7777 home"));
}

TEST_F(WhoCanJoin, RouterWithoutAnAddressOnTheInternetCannotHelp) {
    add("eth0", "192.168.1.7", 0);
    for (const auto& [outside, cause] :
         {std::pair("100.64.3.4", "provider's network"), std::pair("10.0.0.2", "private")}) {
        router_grants(outside, 7777);
        EXPECT_THAT(reach().advice, testing::AllOf(HasSubstr("cannot help"), HasSubstr(outside), HasSubstr(cause),
                                                   HasSubstr("ZeroTier")));
        EXPECT_TRUE(reach().warning);
        EXPECT_THAT(invites(), ElementsAre("192.168.1.7:7777 home"));
    }
}

TEST_F(WhoCanJoin, ChosenNameGetsThePortThatTheRouterGranted) {
    add("eth0", "192.168.1.7", 0);
    router_grants("203.0.113.5", 7778);
    settings.public_address = {"play.example.org", 0};
    EXPECT_THAT(invites(), ElementsAre("play.example.org:7778 internet", "203.0.113.5:7778 internet"));
}

TEST_F(WhoCanJoin, ChosenAddressThatShutsFriendsOutIsWarnedOf) {
    add("eth0", "192.168.1.7", 0);
    for (const char* host : {"192.168.1.7", "fd00::7", "100.64.3.4", "localhost", "0.0.0.0", "desktop"}) {
        settings.public_address = {host, 0};
        EXPECT_THAT(reach().advice, HasSubstr(fmt::format("Friends on the internet cannot use {}", host)));
        EXPECT_TRUE(reach().warning);
    }
    settings.public_address = {"play.example.org", 0};
    EXPECT_FALSE(reach().warning);
    bound = "127.0.0.1";
    EXPECT_THAT(reach().advice, HasSubstr("friends cannot use play.example.org"));
    EXPECT_THAT(invites(), ElementsAre("play.example.org:7777 computer"));
}

TEST_F(WhoCanJoin, ChosenAddressOfAVpnAdapterIsForThatVpnThoughItLooksLikeAHomes) {
    add("eth0", "192.168.1.7", 0);
    add("wg0", "10.77.0.2");
    settings.public_address = {"10.77.0.2", 0};
    EXPECT_THAT(invites(), ElementsAre("10.77.0.2:7777 vpn"));
    EXPECT_EQ(reach().advice, "");
    settings.public_address = {"192.168.1.7", 0};
    EXPECT_THAT(invites(), ElementsAre("192.168.1.7:7777 home"));
    EXPECT_TRUE(reach().warning);
}

TEST_F(WhoCanJoin, HostInTheGameHearsOfTheWindowAndTheSettingsFileAndNotOfFlags) {
    settings = game_defaults();
    add("eth0", "192.168.1.7", 0);
    EXPECT_THAT(reach().advice, HasSubstr(R"(turn on "Ask my router")"));
    network.ipv4.state = State::failed;
    EXPECT_THAT(reach().advice, testing::AllOf(HasSubstr("set public_address"), testing::Not(HasSubstr("--"))));
}

TEST_F(WhoCanJoin, HostInTheGameWhomTheRouterCannotHelpIsToldToLetAFriendHost) {
    settings = game_defaults();
    add("eth0", "192.168.1.7", 0);
    network.ipv4.state = State::failed;
    // The mod's zip does not hold the manual's page on hosting.
    const auto plain = testing::AllOf(HasSubstr("Let a friend host"), testing::Not(HasSubstr("manual")));
    for (const auto failure : {forward::Failure::refused, forward::Failure::no_address}) {
        network.ipv4.failure = failure;
        EXPECT_THAT(reach().advice, plain);
    }
    network.ipv4.outside = ip("100.64.0.9");
    EXPECT_THAT(reach().advice, testing::AllOf(plain, HasSubstr("cannot reach you")));
}

}  // namespace
}  // namespace cwo::host

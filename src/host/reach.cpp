#include "host/reach.hpp"

#include <algorithm>

#include "host/addresses.hpp"
#include "host/reach_advice.hpp"

namespace cwo::host {
namespace {

using wire::IpRange;

constexpr const char* for_this_computer = "For this computer only.";
constexpr const char* for_this_home = "For friends in this home, on the same network.";
constexpr const char* for_this_vpn = "For friends on the same VPN.";
constexpr const char* for_the_internet = "For friends anywhere on the internet.";

// The best comes first.
enum class Rank : std::uint8_t { chosen, internet, opened_ipv6, usual_way_out, other };

struct RankedInvite {
    Rank rank;
    Invite invite;
};

class InviteWriter {
public:
    explicit InviteWriter(const Situation& at) : at_(at) {}

    std::vector<Invite> invites() const {
        std::vector<RankedInvite> all;
        if (at_.settings.public_address) all.push_back({Rank::chosen, chosen_invite()});
        if (at_.forwarded())
            all.push_back({Rank::internet, invite(*at_.network.ipv4.outside, at_.network.ipv4.port, Audience::internet,
                                                  for_the_internet)});
        for (const net::OwnAddress& each : at_.settings.public_address ? net::OwnAddresses() : at_.own)
            all.push_back(own_invite(each));
        std::ranges::stable_sort(all, {}, &RankedInvite::rank);
        std::vector<Invite> best;
        for (const RankedInvite& each : all) {
            const bool repeated = std::ranges::count(best, each.invite.address, &Invite::address) > 0;
            if (!repeated && best.size() < Reach::max_invites) best.push_back(each.invite);
        }
        if (best.empty())
            best.push_back(
                named_invite({is_every_address(at_.bound.host) ? "127.0.0.1" : at_.bound.host, at_.bound.port}));
        return best;
    }

    Invite chosen_invite() const {
        wire::ServerAddress chosen = *at_.settings.public_address;
        const bool through_router = at_.network.ipv4.state == forward::Status::State::open &&
                                    chosen.host.find(':') == std::string::npos &&
                                    wire::range_of_host(chosen.host) == IpRange::internet;
        if (chosen.port == 0) chosen.port = through_router ? at_.network.ipv4.port : at_.bound.port;
        return named_invite(chosen);
    }

private:
    Invite invite(const wire::IpAddress& address, std::uint16_t port, Audience audience, std::string who) const {
        return {{wire::ip_text(address), port, at_.bound.key}, audience, std::move(who)};
    }

    // WireGuard and ZeroTier give out addresses that look like a home's.
    bool is_own_vpn_address(const std::string& host) const {
        return std::ranges::any_of(at_.own, [address = wire::parse_ip(host)](const net::OwnAddress& each) {
            return each.subnet.address == address && net::is_vpn(each) && !is_on_the_internet(address);
        });
    }

    // For an address of which only the text is known.
    Invite named_invite(const wire::ServerAddress& named) const {
        const wire::ServerAddress address{named.host, named.port, at_.bound.key};
        const IpRange range = wire::range_of_host(named.host);
        if (at_.loopback_only() && range != IpRange::loopback)
            return {address, Audience::computer,
                    "For nobody, unless a tunnel on this computer leads from that address."};
        if (range == IpRange::loopback || range == IpRange::nowhere)
            return {address, Audience::computer, for_this_computer};
        if (is_own_vpn_address(named.host)) return {address, Audience::vpn, for_this_vpn};
        if (range == IpRange::home || range == IpRange::link_local) return {address, Audience::home, for_this_home};
        if (range != IpRange::internet) return {address, Audience::vpn, for_this_vpn};
        return {address, Audience::internet,
                at_.forwarded() ? for_the_internet : "For friends on the internet, if the port is open to it."};
    }

    RankedInvite own_invite(const net::OwnAddress& own) const {
        const wire::IpAddress& address = own.subnet.address;
        const auto ranked = [&](Rank rank, Audience audience, const char* who) {
            return RankedInvite{rank, invite(address, at_.bound.port, audience, who)};
        };
        if (net::is_for_virtual_machines(own))
            return ranked(Rank::other, Audience::computer, "For this computer and its virtual machines.");
        if (net::is_vpn(own)) return ranked(Rank::other, Audience::vpn, for_this_vpn);
        const bool ipv4 = wire::is_ipv4(address);
        if (!is_on_the_internet(address) || !own.default_route)
            return ranked(ipv4 && own.default_route ? Rank::usual_way_out : Rank::other, Audience::home, for_this_home);
        if (ipv4) return ranked(Rank::internet, Audience::internet, for_the_internet);
        if (at_.network.ipv6.state == forward::Status::State::open && at_.network.ipv6.outside == address) {
            return {Rank::opened_ipv6, invite(address, at_.network.ipv6.port, Audience::internet,
                                              "For friends on the internet who have IPv6.")};
        }
        return ranked(Rank::other, Audience::internet,
                      "For friends in this home, and for others who have IPv6 if your router's firewall lets them in.");
    }

    const Situation& at_;
};

}  // namespace

std::string_view audience_name(Audience audience) {
    constexpr std::array<std::string_view, 4> names{"computer", "home", "vpn", "internet"};
    return names.at(static_cast<std::size_t>(audience));
}

Reach describe_reach(const Settings& settings, const wire::ServerAddress& bound, const net::NetworkState& network) {
    const Situation at{settings, bound, network, served_addresses(bound.host, network.addresses)};
    const InviteWriter writer(at);
    Reach reach = advise(at, settings.public_address ? writer.chosen_invite().audience : Audience::internet);
    reach.invites = writer.invites();
    return reach;
}

}  // namespace cwo::host

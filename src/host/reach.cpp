#include "host/reach.hpp"

#include <algorithm>

#include "host/addresses.hpp"

namespace cwo::host {
namespace {

using wire::IpRange;
using State = forward::Status::State;

constexpr const char* for_this_computer = "For this computer only.";
constexpr const char* for_this_home = "For friends in this home, on the same network.";
constexpr const char* for_this_vpn = "For friends on the same VPN.";
constexpr const char* for_the_internet = "For friends anywhere on the internet.";
constexpr const char* other_ways_in =
    "Let another friend host, use IPv6 if you all have it, or share a VPN such as Tailscale or ZeroTier (the manual's "
    "page on hosting has the steps).";
constexpr const char* other_ways_in_for_a_player = "Let a friend host instead, or all join a VPN such as Tailscale.";

// The best comes first.
enum class Rank : std::uint8_t { chosen, internet, opened_ipv6, usual_way_out, other };

struct RankedInvite {
    Rank rank;
    Invite invite;
};

bool is_on_the_internet(const std::optional<wire::IpAddress>& address) {
    return address && wire::range_of(*address) == IpRange::internet;
}

class ReachWriter {
public:
    ReachWriter(const Settings& settings, const wire::ServerAddress& bound, const net::NetworkState& network)
        : settings_(settings),
          bound_(bound),
          network_(network),
          own_(served_addresses(bound.host, network.addresses)) {}

    Reach write() const {
        Reach reach = advice();
        std::vector<RankedInvite> all;
        if (settings_.public_address) all.push_back({Rank::chosen, chosen_invite()});
        if (forwarded())
            all.push_back({Rank::internet,
                           invite(*network_.ipv4.outside, network_.ipv4.port, Audience::internet, for_the_internet)});
        for (const net::OwnAddress& each : settings_.public_address ? net::OwnAddresses() : own_)
            all.push_back(own_invite(each));
        std::ranges::stable_sort(all, {}, &RankedInvite::rank);
        for (const RankedInvite& each : all) {
            const bool repeated = std::ranges::count(reach.invites, each.invite.address, &Invite::address) > 0;
            if (!repeated && reach.invites.size() < Reach::max_invites) reach.invites.push_back(each.invite);
        }
        if (reach.invites.empty())
            reach.invites.push_back(
                named_invite({is_every_address(bound_.host) ? "127.0.0.1" : bound_.host, bound_.port}));
        return reach;
    }

private:
    bool loopback_only() const { return wire::range_of_host(bound_.host) == IpRange::loopback; }
    bool forwarded() const { return network_.ipv4.state == State::open && is_on_the_internet(network_.ipv4.outside); }

    Invite invite(const wire::IpAddress& address, std::uint16_t port, Audience audience, std::string who) const {
        return {{wire::ip_text(address), port, bound_.key}, audience, std::move(who)};
    }

    // WireGuard and ZeroTier give out addresses that look like a home's.
    bool is_own_vpn_address(const std::string& host) const {
        return std::ranges::any_of(own_, [address = wire::parse_ip(host)](const net::OwnAddress& each) {
            return each.subnet.address == address && net::is_vpn(each) && !is_on_the_internet(address);
        });
    }

    // For an address of which only the text is known.
    Invite named_invite(const wire::ServerAddress& named) const {
        const wire::ServerAddress address{named.host, named.port, bound_.key};
        const IpRange range = wire::range_of_host(named.host);
        if (loopback_only() && range != IpRange::loopback)
            return {address, Audience::computer,
                    "For nobody, unless a tunnel on this computer leads from that address."};
        if (range == IpRange::loopback || range == IpRange::nowhere)
            return {address, Audience::computer, for_this_computer};
        if (is_own_vpn_address(named.host)) return {address, Audience::vpn, for_this_vpn};
        if (range == IpRange::home || range == IpRange::link_local) return {address, Audience::home, for_this_home};
        if (range != IpRange::internet) return {address, Audience::vpn, for_this_vpn};
        return {address, Audience::internet,
                forwarded() ? for_the_internet : "For friends on the internet, if the port is open to it."};
    }

    Invite chosen_invite() const {
        wire::ServerAddress chosen = *settings_.public_address;
        const bool through_router = network_.ipv4.state == State::open && chosen.host.find(':') == std::string::npos &&
                                    wire::range_of_host(chosen.host) == IpRange::internet;
        if (chosen.port == 0) chosen.port = through_router ? network_.ipv4.port : bound_.port;
        return named_invite(chosen);
    }

    RankedInvite own_invite(const net::OwnAddress& own) const {
        const wire::IpAddress& address = own.subnet.address;
        const auto ranked = [&](Rank rank, Audience audience, const char* who) {
            return RankedInvite{rank, invite(address, bound_.port, audience, who)};
        };
        if (net::is_for_virtual_machines(own))
            return ranked(Rank::other, Audience::computer, "For this computer and its virtual machines.");
        if (net::is_vpn(own)) return ranked(Rank::other, Audience::vpn, for_this_vpn);
        const bool ipv4 = wire::is_ipv4(address);
        if (!is_on_the_internet(address) || !own.default_route)
            return ranked(ipv4 && own.default_route ? Rank::usual_way_out : Rank::other, Audience::home, for_this_home);
        if (ipv4) return ranked(Rank::internet, Audience::internet, for_the_internet);
        if (network_.ipv6.state == State::open && network_.ipv6.outside == address) {
            return {Rank::opened_ipv6, invite(address, network_.ipv6.port, Audience::internet,
                                              "For friends on the internet who have IPv6.")};
        }
        return ranked(Rank::other, Audience::internet,
                      "For friends in this home, and for others who have IPv6 if your router's firewall lets them in.");
    }

    // A player who hosts from the game has a window and a settings file, but no command line.
    const char* either(const char* for_cwo, const char* for_a_player) const {
        return settings_.in_game ? for_a_player : for_cwo;
    }

    static Reach warn(std::string advice) { return {{}, std::move(advice), true}; }

    Reach advice() const {
        const auto& chosen = settings_.public_address;
        if (loopback_only()) {
            const bool elsewhere = chosen && wire::range_of_host(chosen->host) != IpRange::loopback;
            return warn(fmt::format(
                "Only this computer can join{}{}. To let friends in, {}.{}",
                elsewhere ? fmt::format(", so friends cannot use {} without a tunnel", chosen->host) : "",
                settings_.forward ? ", and the router is not asked to forward" : "",
                either(R"(give --bind 0.0.0.0, or bind = "0.0.0.0" in the config)",
                       R"(set bind = "0.0.0.0" in settings.toml)"),
                settings_.forward
                    ? ""
                    : either(" For the internet, give --forward.", " For the internet, also set forward = true.")));
        }
        if (const Audience audience = chosen ? chosen_invite().audience : Audience::internet;
            audience != Audience::internet) {
            if (audience == Audience::vpn && !settings_.forward && std::ranges::any_of(own_, net::is_vpn)) return {};
            return warn(fmt::format(
                "Friends on the internet cannot use {}: it works only {}. For them, leave out {}{}.", chosen->host,
                audience == Audience::home  ? "in this home"
                : audience == Audience::vpn ? "on a VPN that you share"
                                            : "on this computer",
                either("--public-address", "public_address in settings.toml"),
                settings_.forward ? "" : either(" and give --forward", " and set forward = true")));
        }
        if (own_.empty()) return warn("This computer is on no network yet. The invite will change when it is.");
        Reach reach = router_advice();
        if (reach.warning && !forwarded() && network_.ipv6.state == State::open)
            reach.advice += " Friends who have IPv6 can join already, with the IPv6 invite.";
        return reach;
    }

    Reach router_advice() const {
        const forward::Status& router = network_.ipv4;
        const auto way_out = std::ranges::find_if(own_, [](const net::OwnAddress& each) {
            return wire::is_ipv4(each.subnet.address) && each.default_route && !net::is_vpn(each);
        });
        const IpRange own_range = way_out == own_.end() ? IpRange::nowhere : wire::range_of(way_out->subnet.address);
        const char* asking =
            either("Asking the router to forward the port...", "Asking your router to let friends in...");
        if (own_range == IpRange::internet) return {};
        if (forwarded() && router.udp) return {};
        if (forwarded()) {
            return warn(
                either("The router forwards TCP but not UDP. Friends can play, but others will move less smoothly.",
                       "Friends can join, but they will move less smoothly, because your router does not let UDP in."));
        }
        if (router.outside && !is_on_the_internet(router.outside)) return behind_another_router(*router.outside);
        if (own_range == IpRange::shared) return behind_another_router(way_out->subnet.address);
        if (router.state == State::asking) return {{}, asking};
        if (router.state == State::failed)
            return warn(settings_.in_game ? refusal_advice_for_a_player(router.failure)
                                          : refusal_advice(router.failure));
        if (!settings_.forward) {
            if (settings_.public_address) return {};
            return {
                {},
                either(
                    "For the internet, give --forward; or forward the port on your router and give --public-address.",
                    R"(For friends on the internet, stop hosting, turn on "Ask my router" and start again.)")};
        }
        if (network_.ipv6.state == State::asking) return {{}, asking};
        if (network_.ipv6.state == State::open) return {{}, "Only friends who have IPv6 can join over the internet."};
        if (network_.ipv6.state == State::failed)
            return warn(fmt::format("The router did not open its IPv6 firewall. Allow port {} there, for TCP and UDP.",
                                    bound_.port));
        return warn(either("There is no router to ask to forward the port: this computer has no default gateway.",
                           "No router was found, so friends on the internet cannot join. Check that you are online."));
    }

    Reach behind_another_router(const wire::IpAddress& outside) const {
        if (settings_.in_game) {
            return warn(fmt::format(
                "Friends on the internet cannot reach you, because your provider or a second router is in the way. {}",
                other_ways_in_for_a_player));
        }
        return warn(fmt::format("Forwarding cannot help: your connection's address, {}, is {}. {}",
                                wire::ip_text(outside),
                                wire::range_of(outside) == IpRange::shared
                                    ? "inside your provider's network, and shared with other customers"
                                    : "private, so another router or your provider's stands in front",
                                other_ways_in));
    }

    std::string refusal_advice(forward::Failure failure) const {
        if (failure == forward::Failure::no_address) {
            return fmt::format(
                "Forwarding cannot help: the router has no internet address of its own, so it is offline or "
                "behind your provider's or another router. {}",
                other_ways_in);
        }
        std::string by_hand = fmt::format("forward port {} there for TCP and UDP", bound_.port);
        if (!settings_.public_address) by_hand += " and give --public-address";
        // A router behind another may only refuse, and never name its address.
        if (failure == forward::Failure::refused) {
            return fmt::format(
                "The router refuses to forward the port. Forwarding cannot help if its internet address is private or "
                "your "
                "provider's (100.64 to 100.127). {} Otherwise allow forwarding in its settings, or {}.",
                other_ways_in, by_hand);
        }
        if (failure == forward::Failure::port_taken)
            return fmt::format("The router has no free port near {}. Choose another port for the server.", bound_.port);
        return fmt::format(
            "The router does not answer requests to forward a port, so friends on the internet may not get in. Turn on "
            "UPnP in its settings, or {}.",
            by_hand);
    }

    std::string refusal_advice_for_a_player(forward::Failure failure) const {
        if (failure == forward::Failure::no_address) {
            return fmt::format("Your router is offline, or your provider or a second router is in the way. {}",
                               other_ways_in_for_a_player);
        }
        if (failure == forward::Failure::port_taken)
            return fmt::format("Your router has no free port near {}. Set another port in settings.toml.", bound_.port);
        return fmt::format(
            "Your router {}, so friends on the internet may not get in. {} Or turn on UPnP in the router's settings, "
            "or forward port {} there for TCP and UDP{}.",
            failure == forward::Failure::refused ? "refuses to help" : "does not answer", other_ways_in_for_a_player,
            bound_.port, settings_.public_address ? "" : " and set public_address in settings.toml");
    }

    const Settings& settings_;
    const wire::ServerAddress& bound_;
    const net::NetworkState& network_;
    net::OwnAddresses own_;
};

}  // namespace

std::string_view audience_name(Audience audience) {
    constexpr std::array<std::string_view, 4> names{"computer", "home", "vpn", "internet"};
    return names.at(static_cast<std::size_t>(audience));
}

Reach describe_reach(const Settings& settings, const wire::ServerAddress& bound, const net::NetworkState& network) {
    return ReachWriter(settings, bound, network).write();
}

}  // namespace cwo::host

#include "host/reach_advice.hpp"

#include <algorithm>

namespace cwo::host {
namespace {

using wire::IpRange;
using State = forward::Status::State;

constexpr const char* other_ways_in =
    "Let another friend host, use IPv6 if you all have it, or share a VPN such as Tailscale or ZeroTier (the manual's "
    "page on hosting has the steps).";
constexpr const char* other_ways_in_for_a_player = "Let a friend host instead, or all join a VPN such as Tailscale.";

class Adviser {
public:
    explicit Adviser(const Situation& at) : at_(at) {}

    Reach advice(Audience audience) const {
        const auto& chosen = at_.settings.public_address;
        if (at_.loopback_only()) {
            const bool elsewhere = chosen && wire::range_of_host(chosen->host) != IpRange::loopback;
            return warn(fmt::format(
                "Only this computer can join{}{}. To let friends in, {}.{}",
                elsewhere ? fmt::format(", so friends cannot use {} without a tunnel", chosen->host) : "",
                at_.settings.forward ? ", and the router is not asked to forward" : "",
                either(R"(give --bind 0.0.0.0, or bind = "0.0.0.0" in the config)",
                       R"(set bind = "0.0.0.0" in settings.toml)"),
                at_.settings.forward
                    ? ""
                    : either(" For the internet, give --forward.", " For the internet, also set forward = true.")));
        }
        if (chosen && audience != Audience::internet) {
            if (audience == Audience::vpn && !at_.settings.forward && std::ranges::any_of(at_.own, net::is_vpn))
                return {};
            return warn(fmt::format(
                "Friends on the internet cannot use {}: it works only {}. For them, leave out {}{}.", chosen->host,
                audience == Audience::home  ? "in this home"
                : audience == Audience::vpn ? "on a VPN that you share"
                                            : "on this computer",
                either("--public-address", "public_address in settings.toml"),
                at_.settings.forward ? "" : either(" and give --forward", " and set forward = true")));
        }
        if (at_.own.empty()) return warn("This computer is on no network yet. The invite will change when it is.");
        Reach reach = router_advice();
        if (reach.warning && !at_.forwarded() && at_.network.ipv6.state == State::open)
            reach.advice += " Friends who have IPv6 can join already, with the IPv6 invite.";
        return reach;
    }

private:
    // A player who hosts from the game has a window and a settings file, but no command line.
    const char* either(const char* for_cwo, const char* for_a_player) const {
        return at_.settings.in_game ? for_a_player : for_cwo;
    }

    static Reach warn(std::string advice) { return {{}, std::move(advice), true}; }

    Reach router_advice() const {
        const forward::Status& router = at_.network.ipv4;
        const auto way_out = std::ranges::find_if(at_.own, [](const net::OwnAddress& each) {
            return wire::is_ipv4(each.subnet.address) && each.default_route && !net::is_vpn(each);
        });
        const IpRange own_range = way_out == at_.own.end() ? IpRange::nowhere : wire::range_of(way_out->subnet.address);
        const char* asking =
            either("Asking the router to forward the port...", "Asking your router to let friends in...");
        if (own_range == IpRange::internet) return {};
        if (at_.forwarded() && router.udp) return {};
        if (at_.forwarded()) {
            return warn(
                either("The router forwards TCP but not UDP. Friends can play, but others will move less smoothly.",
                       "Friends can join, but they will move less smoothly, because your router does not let UDP in."));
        }
        if (router.outside && !is_on_the_internet(router.outside)) return behind_another_router(*router.outside);
        if (own_range == IpRange::shared) return behind_another_router(way_out->subnet.address);
        if (router.state == State::asking) return {{}, asking};
        if (router.state == State::failed)
            return warn(at_.settings.in_game ? refusal_advice_for_a_player(router.failure)
                                             : refusal_advice(router.failure));
        if (!at_.settings.forward) {
            if (at_.settings.public_address) return {};
            return {
                {},
                either(
                    "For the internet, give --forward; or forward the port on your router and give --public-address.",
                    R"(For friends on the internet, stop hosting, turn on "Ask my router" and start again.)")};
        }
        if (at_.network.ipv6.state == State::asking) return {{}, asking};
        if (at_.network.ipv6.state == State::open)
            return {{}, "Only friends who have IPv6 can join over the internet."};
        if (at_.network.ipv6.state == State::failed)
            return warn(fmt::format("The router did not open its IPv6 firewall. Allow port {} there, for TCP and UDP.",
                                    at_.bound.port));
        return warn(either("There is no router to ask to forward the port: this computer has no default gateway.",
                           "No router was found, so friends on the internet cannot join. Check that you are online."));
    }

    Reach behind_another_router(const wire::IpAddress& outside) const {
        if (at_.settings.in_game) {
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
        std::string by_hand = fmt::format("forward port {} there for TCP and UDP", at_.bound.port);
        if (!at_.settings.public_address) by_hand += " and give --public-address";
        // A router behind another may only refuse, and never name its address.
        if (failure == forward::Failure::refused) {
            return fmt::format(
                "The router refuses to forward the port. Forwarding cannot help if its internet address is private or "
                "your provider's (100.64 to 100.127). {} Otherwise allow forwarding in its settings, or {}.",
                other_ways_in, by_hand);
        }
        if (failure == forward::Failure::port_taken)
            return fmt::format("The router has no free port near {}. Choose another port for the server.",
                               at_.bound.port);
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
            return fmt::format("Your router has no free port near {}. Set another port in settings.toml.",
                               at_.bound.port);
        return fmt::format(
            "Your router {}, so friends on the internet may not get in. {} Or turn on UPnP in the router's settings, "
            "or forward port {} there for TCP and UDP{}.",
            failure == forward::Failure::refused ? "refuses to help" : "does not answer", other_ways_in_for_a_player,
            at_.bound.port, at_.settings.public_address ? "" : " and set public_address in settings.toml");
    }

    const Situation& at_;
};

}  // namespace

Reach advise(const Situation& at, Audience of_public_address) { return Adviser(at).advice(of_public_address); }

}  // namespace cwo::host

#include "forward/lease.hpp"

#include <algorithm>

namespace cwo::forward {
namespace {

constexpr Duration shortest_renewal = 1s;

// A grant of nothing is a refusal, whatever its result code says.
Answer checked(const Answer& answer) {
    const auto* grant = std::get_if<Grant>(&answer);
    return grant != nullptr && (grant->port == 0 || grant->lifetime == Duration{}) ? Failure::refused : answer;
}

std::uint16_t port_after(std::uint16_t port) {
    return port < 1024 || port == 65535 ? 1024 : static_cast<std::uint16_t>(port + 1);
}

}  // namespace

Lease::Lease(Channel& channel, std::vector<std::unique_ptr<Method>> methods, std::uint16_t port)
    : channel_(channel), methods_(std::move(methods)), outside_port_(port) {}

Instant Lease::poll() {
    if (channel_.now() >= due_) renew();
    return due_;
}

void Lease::renew() {
    Status failed{.state = Status::State::failed};
    for (auto method = methods_.begin(); method != methods_.end(); ++method) {
        const auto outcome = map_both(**method);
        if (const auto* mapping = std::get_if<Mapping>(&outcome)) {
            keep(*mapping);
            std::rotate(methods_.begin(), method, method + 1);  // What worked is asked first from now on.
            return;
        }
        failed.failure = std::max(failed.failure, std::get<Failure>(outcome));
        const auto outside = (*method)->outside_address();
        if (outside && wire::range_of(*outside) != wire::IpRange::nowhere) failed.outside = outside;
    }
    // A router that is silent may be restarting, and what it granted stands until its time is up.
    if (failed.failure != Failure::no_answer || channel_.now() >= expires_) status_ = failed;
    due_ = channel_.now() + retry_;
    retry_ = std::min(2 * retry_, longest_retry);
}

std::variant<Lease::Mapping, Failure> Lease::map_both(Method& method) {
    std::uint16_t wanted = outside_port_;
    for (int tried = 0; tried < max_ports_tried; ++tried) {
        const Answer tcp = checked(method.map(Transport::tcp, wanted));
        if (tcp == Answer(Failure::port_taken)) {
            wanted = port_after(wanted);
            continue;
        }
        if (const auto* failure = std::get_if<Failure>(&tcp)) return *failure;
        Grant grant = std::get<Grant>(tcp);
        if (wire::range_of(grant.address) == wire::IpRange::nowhere) {
            method.unmap(Transport::tcp, grant.port);
            return Failure::no_address;
        }

        const Answer udp = checked(method.map(Transport::udp, grant.port));
        const auto* udp_grant = std::get_if<Grant>(&udp);
        if (udp_grant != nullptr && udp_grant->port == grant.port) {
            grant.lifetime = std::min(grant.lifetime, udp_grant->lifetime);
            return Mapping{&method, grant, true};
        }
        if (udp_grant != nullptr) method.unmap(Transport::udp, udp_grant->port);
        // An invite has one port. TCP alone is enough to play, so it is kept when no other port would do better.
        const bool another_port_may_do = udp_grant != nullptr || udp == Answer(Failure::port_taken);
        const bool held = held_ && held_->grant.port == grant.port;
        if (!another_port_may_do || tried + 1 == max_ports_tried || (held && !held_->udp))
            return Mapping{&method, grant, held && held_->udp && udp == Answer(Failure::no_answer)};
        method.unmap(Transport::tcp, grant.port);
        wanted = udp_grant != nullptr ? udp_grant->port : port_after(grant.port);
    }
    return Failure::port_taken;
}

void Lease::keep(const Mapping& mapping) {
    held_ = mapping;
    outside_port_ = mapping.grant.port;
    status_ = {.state = Status::State::open,
               .outside = mapping.grant.address,
               .port = mapping.grant.port,
               .udp = mapping.udp,
               .method = mapping.method->name()};
    const Duration lifetime = std::min<Duration>(mapping.grant.lifetime, wanted_lifetime);
    expires_ = channel_.now() + lifetime;
    due_ = channel_.now() + std::clamp(lifetime / 2, shortest_renewal, check_interval);
    retry_ = first_retry;
}

void Lease::close() {
    // A port that has become someone else's is not ours to remove.
    if (held_ && status_.failure != Failure::port_taken) {
        held_->method->unmap(Transport::tcp, held_->grant.port);
        if (held_->udp) held_->method->unmap(Transport::udp, held_->grant.port);
    }
    held_.reset();
    status_ = {};
    due_ = never;
}

Lease ipv4_lease(Channel& channel, const Route& route, std::uint16_t port, const Nonce& nonce) {
    std::vector<std::unique_ptr<Method>> methods;
    methods.push_back(pcp(channel, route, port, nonce));
    methods.push_back(nat_pmp(channel, route, port));
    methods.push_back(upnp(channel, route, port));
    return {channel, std::move(methods), port};
}

Lease ipv6_lease(Channel& channel, const Route& route, const std::optional<Route>& ipv4_route, std::uint16_t port,
                 const Nonce& nonce) {
    std::vector<std::unique_ptr<Method>> methods;
    methods.push_back(pcp(channel, route, port, nonce));
    methods.push_back(upnp_pinhole(channel, route, route.own, port));
    if (ipv4_route) methods.push_back(upnp_pinhole(channel, *ipv4_route, route.own, port));
    return {channel, std::move(methods), port};
}

}  // namespace cwo::forward

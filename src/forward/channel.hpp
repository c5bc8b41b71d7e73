#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "model/time.hpp"
#include "wire/ip.hpp"

// Asks a home's router to forward a port. Nothing in this folder owns a socket, a clock or a thread.
namespace cwo::forward {

// The way out of this computer for one IP version.
struct Route {
    wire::IpAddress own{};
    wire::IpAddress gateway{};
    std::uint32_t adapter = 0;  // The system's index.

    bool operator==(const Route&) const = default;
};

// The way to a route's gateway. No call names a host, so no answer can lead us to another one.
// Each call waits until `take` returns true, and is false if its time runs out first.
class Channel {
public:
    using Take = std::function<bool(std::string_view bytes)>;

    static constexpr std::uint16_t mapping_port = 5351;  // For PCP and NAT-PMP.
    static constexpr std::uint16_t search_port = 1900;   // For SSDP.

    virtual ~Channel() = default;

    virtual Instant now() = 0;

    // Sends a datagram, a few times if need be, and gives `take` each one that comes back.
    virtual bool ask(const Route& route, std::uint16_t port, std::string_view request, const Take& take) = 0;

    // The same for an SSDP search. Its repeats also go to the link's SSDP group, since many routers hear only that.
    virtual bool search(const Route& route, std::string_view request, const Take& take) = 0;

    // Sends over a new TCP connection, and gives `take` each piece that comes back, and an empty one at the end.
    virtual bool fetch(const Route& route, std::uint16_t port, std::string_view request, const Take& take) = 0;
};

}  // namespace cwo::forward

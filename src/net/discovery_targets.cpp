#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#endif

#include <fmt/core.h>

#include <cstring>
#include <set>

#include "net/discovery.hpp"

namespace cwo::net {
namespace {

struct Ipv4Interface {
    std::uint32_t address;
    std::uint32_t mask;
    bool broadcasts;
};

std::uint32_t ipv4_number(const sockaddr& address) {
    sockaddr_in ipv4{};
    std::memcpy(&ipv4, &address, sizeof ipv4);
    return ntohl(ipv4.sin_addr.s_addr);
}

std::string ipv4_text(std::uint32_t address) {
    return fmt::format("{}.{}.{}.{}", address >> 24U, address >> 16U & 0xFFU, address >> 8U & 0xFFU, address & 0xFFU);
}

void add_interface(std::vector<Ipv4Interface>& all, unsigned long flags, const sockaddr& own, const sockaddr& mask) {
    const auto has = [flags](unsigned long flag) { return (flags & flag) != 0; };
    if (own.sa_family != AF_INET || !has(IFF_UP) || has(IFF_LOOPBACK) || ipv4_number(own) == 0) return;
    all.push_back({ipv4_number(own), ipv4_number(mask), has(IFF_BROADCAST)});
}

#ifdef _WIN32

// Asio has started Winsock by the time that any program gets here.
std::vector<Ipv4Interface> ipv4_interfaces() {
    std::array<INTERFACE_INFO, 64> entries{};
    DWORD bytes = 0;
    const SOCKET handle = ::socket(AF_INET, SOCK_DGRAM, 0);
    const int failed =
        WSAIoctl(handle, SIO_GET_INTERFACE_LIST, nullptr, 0, entries.data(), sizeof entries, &bytes, nullptr, nullptr);
    closesocket(handle);
    std::vector<Ipv4Interface> all;
    for (const INTERFACE_INFO& entry : std::span(entries).first(failed != 0 ? 0 : bytes / sizeof(INTERFACE_INFO))) {
        add_interface(all, entry.iiFlags, entry.iiAddress.Address, entry.iiNetmask.Address);
    }
    return all;
}

#else

std::vector<Ipv4Interface> ipv4_interfaces() {
    ifaddrs* entries = nullptr;
    if (::getifaddrs(&entries) != 0) return {};
    std::vector<Ipv4Interface> all;
    for (const ifaddrs* entry = entries; entry != nullptr; entry = entry->ifa_next) {
        if (entry->ifa_addr == nullptr || entry->ifa_netmask == nullptr) continue;
        add_interface(all, entry->ifa_flags, *entry->ifa_addr, *entry->ifa_netmask);
    }
    ::freeifaddrs(entries);
    return all;
}

#endif

}  // namespace

std::vector<std::string> own_ipv4_addresses() {
    std::vector<std::string> addresses;
    for (const Ipv4Interface& each : ipv4_interfaces()) addresses.push_back(ipv4_text(each.address));
    return addresses;
}

// 255.255.255.255 would leave by one interface only, which is often not the one that friends share.
std::vector<wire::ServerAddress> local_network_targets(std::uint16_t port) {
    std::set<std::uint32_t> broadcasts;
    for (const Ipv4Interface& each : ipv4_interfaces()) {
        if (each.broadcasts) broadcasts.insert(each.address | ~each.mask);
    }
    std::vector<wire::ServerAddress> targets{{"127.0.0.1", port}};
    for (const std::uint32_t address : broadcasts) targets.push_back({ipv4_text(address), port});
    return targets;
}

}  // namespace cwo::net

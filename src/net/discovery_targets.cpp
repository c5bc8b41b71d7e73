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

std::uint32_t ipv4_number(const sockaddr& address) {
    sockaddr_in ipv4{};
    std::memcpy(&ipv4, &address, sizeof ipv4);
    return ntohl(ipv4.sin_addr.s_addr);
}

// 255.255.255.255 would leave by one interface only, which is often not the one that friends share.
void add_broadcast(std::set<std::uint32_t>& broadcasts, unsigned long flags, const sockaddr& own,
                   const sockaddr& mask) {
    constexpr unsigned long needed = static_cast<unsigned long>(IFF_UP) | static_cast<unsigned long>(IFF_BROADCAST);
    if (own.sa_family == AF_INET && (flags & needed) == needed)
        broadcasts.insert(ipv4_number(own) | ~ipv4_number(mask));
}

#ifdef _WIN32

// Asio has started Winsock by the time that any program gets here.
std::set<std::uint32_t> broadcast_addresses() {
    std::array<INTERFACE_INFO, 64> entries{};
    DWORD bytes = 0;
    const SOCKET handle = ::socket(AF_INET, SOCK_DGRAM, 0);
    const int failed =
        WSAIoctl(handle, SIO_GET_INTERFACE_LIST, nullptr, 0, entries.data(), sizeof entries, &bytes, nullptr, nullptr);
    closesocket(handle);
    if (failed != 0) return {INADDR_BROADCAST};
    std::set<std::uint32_t> broadcasts;
    for (const INTERFACE_INFO& entry : std::span(entries).first(bytes / sizeof(INTERFACE_INFO))) {
        if ((entry.iiFlags & IFF_LOOPBACK) != 0) continue;
        add_broadcast(broadcasts, entry.iiFlags, entry.iiAddress.Address, entry.iiNetmask.Address);
    }
    return broadcasts;
}

#else

std::set<std::uint32_t> broadcast_addresses() {
    ifaddrs* entries = nullptr;
    if (::getifaddrs(&entries) != 0) return {INADDR_BROADCAST};
    std::set<std::uint32_t> broadcasts;
    for (const ifaddrs* entry = entries; entry != nullptr; entry = entry->ifa_next) {
        if (entry->ifa_addr == nullptr || entry->ifa_netmask == nullptr) continue;
        add_broadcast(broadcasts, entry->ifa_flags, *entry->ifa_addr, *entry->ifa_netmask);
    }
    ::freeifaddrs(entries);
    return broadcasts;
}

#endif

}  // namespace

std::vector<wire::ServerAddress> local_network_targets(std::uint16_t port) {
    std::vector<wire::ServerAddress> targets{{"127.0.0.1", port}};
    for (const std::uint32_t address : broadcast_addresses()) {
        targets.push_back(
            {fmt::format("{}.{}.{}.{}", address >> 24U, address >> 16U & 0xFFU, address >> 8U & 0xFFU, address & 0xFFU),
             port});
    }
    return targets;
}

}  // namespace cwo::net

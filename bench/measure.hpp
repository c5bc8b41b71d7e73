#pragma once

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

// What the load generators share. They run on Linux, against a server on loopback.
namespace cwo::bench {

inline double unix_seconds() {
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

inline double cpu_seconds(int pid) {
    clockid_t clock{};
    timespec used{};
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0) return NAN;
    return static_cast<double>(used.tv_sec) + (static_cast<double>(used.tv_nsec) * 1e-9);
}

inline double peak_mib(int pid) {
    std::ifstream status("/proc/" + std::to_string(pid) + "/status");
    for (std::string row; std::getline(status, row);)
        if (row.starts_with("VmHWM:")) return std::stod(row.substr(6)) / 1024;
    return NAN;
}

inline double percentile_ms(std::vector<double>& delays, double share) {
    if (delays.empty()) return -1;
    const auto rank = delays.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(delays.size() - 1));
    std::ranges::nth_element(delays, rank);
    return 1e3 * *rank;
}

inline void allow_many_sockets() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

inline sockaddr_in loopback(int port) {
    return {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
}

inline void no_delay(int fd) {
    const int on = 1;
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

inline int connect_to(int port, int kind) {
    const int fd = socket(AF_INET, kind, 0);
    const sockaddr_in to = loopback(port);
    if (connect(fd, reinterpret_cast<const sockaddr*>(&to), sizeof to) != 0)
        throw std::system_error(errno, std::generic_category(), "connect");
    if (kind == SOCK_STREAM) no_delay(fd);
    return fd;
}

inline void send_all(int fd, std::string_view data) {
    while (!data.empty()) {
        const auto sent = send(fd, data.data(), data.size(), MSG_NOSIGNAL);
        if (sent <= 0) return;
        data.remove_prefix(static_cast<std::size_t>(sent));
    }
}

}  // namespace cwo::bench

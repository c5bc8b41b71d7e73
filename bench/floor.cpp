// The least that any relay must do for `crowd`: read lines, and every FLUSH_MS write the batch to every other client.
// It parses and checks nothing, so its cost is the kernel's.
//
// usage: floor PORT FLUSH_MS
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <map>
#include <span>
#include <thread>

#include "measure.hpp"

namespace {

// A client's own bytes in the batch.
struct Own {
    std::size_t begin = 0;
    std::size_t end = 0;
};

[[noreturn]] void relay(int listener, std::chrono::milliseconds flush) {
    const int poller = epoll_create1(0);
    std::map<int, Own> clients;
    std::string batch;
    std::vector<epoll_event> ready(4096);
    std::vector<char> buffer(1 << 16);
    for (auto tick = std::chrono::steady_clock::now();;) {
        std::this_thread::sleep_until(tick += flush);
        for (int fd = 0; (fd = accept(listener, nullptr, nullptr)) >= 0; clients[fd] = {}) {
            cwo::bench::no_delay(fd);
            epoll_event watch{EPOLLIN, {.fd = fd}};
            epoll_ctl(poller, EPOLL_CTL_ADD, fd, &watch);
        }
        batch.clear();
        const int count = std::max(epoll_wait(poller, ready.data(), static_cast<int>(ready.size()), 0), 0);
        for (const epoll_event& event : std::span(ready).first(static_cast<std::size_t>(count))) {
            const int fd = event.data.fd;
            const auto size = read(fd, buffer.data(), buffer.size());
            if (size <= 0) {
                close(fd);
                clients.erase(fd);
                continue;
            }
            clients[fd] = {batch.size(), batch.size() + static_cast<std::size_t>(size)};
            batch.append(buffer.data(), static_cast<std::size_t>(size));
        }
        if (batch.empty()) continue;
        for (auto& [fd, own] : clients) {
            std::array<iovec, 2> parts{{{batch.data(), own.begin}, {batch.data() + own.end, batch.size() - own.end}}};
            const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
            sendmsg(fd, &message, MSG_NOSIGNAL);
            own = {};
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return std::fputs("usage: floor PORT FLUSH_MS\n", stderr), 2;
    cwo::bench::allow_many_sockets();
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    const int on = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    const sockaddr_in at = cwo::bench::loopback(std::stoi(argv[1]));
    if (bind(listener, reinterpret_cast<const sockaddr*>(&at), sizeof at) != 0 || listen(listener, 4096) != 0)
        return std::perror("listen"), 1;
    relay(listener, std::chrono::milliseconds(std::stoi(argv[2])));
}

// Black-box load for a relay on 127.0.0.1: PLAYERS clients walk in one cell, each sending 10 transforms a second, and
// every client must receive every other client's transforms. MEMBERS, if given, is JSON that every packet also carries.
// Prints one JSON line: share delivered, relay delay, and the server's CPU and memory.
//
// usage: crowd json|nats PORT SERVER_PID PLAYERS SECONDS [MEMBERS]
#include <fmt/core.h>
#include <sys/epoll.h>

#include <array>
#include <cstring>
#include <numbers>
#include <span>

#include "measure.hpp"

namespace cwo::bench {
namespace {

class Crowd {
public:
    Crowd(bool nats, int port, std::size_t players, std::string members)
        : nats_(nats), members_(std::move(members)), partial_(players) {
        if (!members_.empty()) members_.insert(0, ",");
        for (std::uint32_t player = 0; player < players; ++player) {
            const int fd = sockets_.emplace_back(connect_to(port, SOCK_STREAM));
            if (nats) send_all(fd, "CONNECT {\"verbose\":false,\"echo\":false}\r\nSUB c 1\r\nPING\r\n");
            epoll_event watch{EPOLLIN, {.u32 = player}};
            epoll_ctl(poller_, EPOLL_CTL_ADD, fd, &watch);
        }
    }

    // One second of warm-up, `seconds` measured, then one second for the last packets to arrive.
    void run(int pid, double seconds) {
        const auto players = static_cast<double>(sockets_.size());
        const double start = unix_seconds() + 0.3;
        from_ = start + 1;
        const double until = from_ + seconds;
        double cpu_from = NAN;
        std::size_t turn = 0;
        for (double time = 0; (time = unix_seconds()) < until + 1;) {
            if (time >= from_ && std::isnan(cpu_from)) cpu_from = cpu_seconds(pid);
            for (; time < until && start + (static_cast<double>(turn) * 0.1 / players) <= time; ++turn)
                send(turn % sockets_.size());
            std::array<epoll_event, 32> ready{};
            const int count = std::max(epoll_wait(poller_, ready.data(), ready.size(), 1), 0);
            for (const epoll_event& event : std::span(ready).first(static_cast<std::size_t>(count)))
                receive(event.data.u32);
        }
        const double cpu = cpu_seconds(pid) - cpu_from;
        const auto deliveries = static_cast<double>(std::max(received_, 1L));
        fmt::print(R"({{"players":{},"delivered":{:.4f},"p50_ms":{:.2f},"p99_ms":{:.2f},"cpu_share":{:.4f},)"
                   R"("cpu_ns_per_delivery":{:.1f},"bytes_per_delivery":{:.1f},"peak_mib":{:.1f}}})"
                   "\n",
                   players, static_cast<double>(received_) / (static_cast<double>(sent_) * (players - 1)),
                   percentile_ms(delays_, 0.5), percentile_ms(delays_, 0.99), cpu / seconds, cpu * 1e9 / deliveries,
                   static_cast<double>(bytes_) / deliveries, peak_mib(pid));
    }

private:
    void send(std::size_t player) {
        const double stamp = std::round(unix_seconds() * 1e6) / 1e6;
        const double turn = (stamp * 0.4) + static_cast<double>(player);
        std::string packet = fmt::format(
            R"({{"type":"transform","x":{:.3f},"y":{:.3f},"z":7800.0,"angleZ":{:.4f},"movementType":"normal",)"
            R"("cellId":"0000DD60","worldspaceId":"0000003C","clientTime":{:.6f},"isMoving":true,)"
            R"("isSprinting":false,"isSneaking":false,"isJumping":false,"isCrouching":false,)"
            R"("weaponDrawn":false,"movementSpeed":320.0,"animationGraphSpeed":320.0{}}})"
            "\n",
            -80000 + (800 * std::cos(turn)), 88000 + (800 * std::sin(turn)), std::fmod(turn, 2 * std::numbers::pi),
            stamp, members_);
        if (nats_) packet = fmt::format("PUB c {}\r\n{}\r\n", packet.size(), packet);
        send_all(sockets_[player], packet);
        if (stamp >= from_) ++sent_;
    }

    void receive(std::size_t player) {
        const auto size = recv(sockets_[player], buffer_.data(), buffer_.size(), MSG_DONTWAIT);
        if (size == 0) epoll_ctl(poller_, EPOLL_CTL_DEL, sockets_[player], nullptr);
        if (size <= 0) return;
        const double arrived = unix_seconds();
        std::string& text = partial_[player].append(buffer_.data(), static_cast<std::size_t>(size));
        std::size_t begin = 0;
        for (std::size_t end = 0; (end = text.find('\n', begin)) != std::string::npos; begin = end + 1) {
            const std::string_view row(&text[begin], end - begin);
            if (row.starts_with("PING")) send_all(sockets_[player], "PONG\r\n");
            count(row, arrived);
        }
        text.erase(0, begin);
    }

    void count(std::string_view row, double arrived) {
        constexpr std::string_view name = "\"clientTime\":";
        const auto* key = static_cast<const char*>(memmem(row.data(), row.size(), name.data(), name.size()));
        if (key == nullptr) return;
        // Parsing every stamp would make this tool the bottleneck.
        const bool sampled = received_ % 61 == 0;
        if (sampled || arrived < from_ + 1) {
            const double stamp = std::strtod(key + name.size(), nullptr);
            if (stamp < from_) return;
            if (sampled) delays_.push_back(arrived - stamp);
        }
        ++received_;
        bytes_ += row.size() + 1;
    }

    bool nats_;
    std::string members_;
    int poller_ = epoll_create1(0);
    std::vector<int> sockets_;
    std::vector<std::string> partial_;
    std::vector<char> buffer_ = std::vector<char>(1 << 20);
    double from_ = 0;
    long sent_ = 0;
    long received_ = 0;
    std::size_t bytes_ = 0;
    std::vector<double> delays_;
};

}  // namespace
}  // namespace cwo::bench

int main(int argc, char** argv) try {
    if (argc != 6 && argc != 7)
        return std::fputs("usage: crowd json|nats PORT SERVER_PID PLAYERS SECONDS [MEMBERS]\n", stderr), 2;
    cwo::bench::allow_many_sockets();
    cwo::bench::Crowd(std::string_view(argv[1]) == "nats", std::stoi(argv[2]), std::stoul(argv[4]),
                      argc == 7 ? argv[6] : "")
        .run(std::stoi(argv[3]), std::stod(argv[5]));
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}

#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "fallout4/scratch_folder.hpp"
#include "panel/routes.hpp"
#include "store/data_files.hpp"

namespace cwo::panel {

inline const relay::Peer far_away{"203.0.113.9", "203.0.113.9", false};
inline const relay::Peer this_machine{"127.0.0.1", "127.0.0.1", true};

class MemoryTransport : public relay::Transport {
public:
    std::size_t write(relay::ConnectionId connection, std::span<const std::string_view> parts) override {
        std::string& all = written[connection];
        const std::size_t before = all.size();
        for (const std::string_view part : parts) all += part;
        return all.size() - before;
    }
    void close(relay::ConnectionId connection) override { closed.insert(connection); }
    void send_datagram(const relay::Endpoint&, std::string_view) override {}

    std::map<relay::ConnectionId, std::string> written;
    std::set<relay::ConnectionId> closed;
};

// The real relay behind the real routes, in virtual time.
struct Site : testing::Test {
    explicit Site(bool share_sky = true) : relay(relay_settings(share_sky), transport) {}

    relay::Settings relay_settings(bool share_sky) {
        relay::Settings settings{.keys = wire::KeyPair::generate(), .name = "Sanctum", .share_sky = share_sky};
        records.connect(settings);
        return settings;
    }

    relay::ConnectionId join(const relay::Peer& peer, std::string_view more = R"("characterName":"Ada")") {
        const relay::ConnectionId id{++connections};
        relay.on_connected(id, peer, now);
        if (!more.empty() && !transport.closed.contains(id)) {
            constexpr std::string_view pose =
                R"("x":1.5,"y":-2,"z":3,"angleZ":0.25,"cellId":"DD60","worldspaceId":"3C")";
            relay.on_bytes(id, fmt::format("{{\"type\":\"transform\",{},{}}}\n", pose, more), now);
        }
        relay.poll(now += 50ms);
        return id;
    }

    Response send(std::string method, std::string target, std::string body = "") const {
        return respond(backend, {.method = std::move(method),
                                 .target = std::move(target),
                                 .authorization = "Bearer " + token,
                                 .body = std::move(body)});
    }
    std::string get(std::string target) const { return send("GET", std::move(target)).body; }
    Response post(const std::string& name, std::string body) const {
        return send("POST", "/api/" + name, std::move(body));
    }

    std::vector<Ban> stored() const { return store::load_bans(folder.path()); }

    test::ScratchFolder folder;
    Instant now = from_unix_seconds(2e9);
    Duration correction{};  // Of the system clock.
    Duration slept{};
    std::string token = "secret";
    std::uint64_t connections = 0;
    host::Clocks clocks{[this] { return now; }, [this] { return now + correction + slept; },
                        [this] { return now.time_since_epoch() + slept; }};
    host::Records records{folder.path(), clocks, std::chrono::days(30)};
    MemoryTransport transport;
    relay::Relay relay;
    host::RelayAccess access{[this](const auto& work) {
        work(relay, now);
        relay.poll(now += 50ms);
    }};
    host::Moderation moderation{access, records, {}};
    host::Moderators moderators{folder.path()};
    Backend backend{"secret",
                    now,
                    [] { return host::Reach{{{{"here", 1, PublicKey{}}}}}; },
                    [](const auto&) { return host::Reloaded{}; },
                    access,
                    moderation,
                    moderators,
                    records};
};

}  // namespace cwo::panel

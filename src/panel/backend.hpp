#pragma once

#include <functional>
#include <future>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/ban.hpp"
#include "panel/http.hpp"
#include "relay/relay.hpp"

namespace cwo::panel {

// All that the panel knows of the server around it. Each function is called on the panel's thread.
struct Backend {
    std::string token;
    std::string invite;
    Instant started{};

    // Runs the work on the relay's thread, now or later.
    std::function<void(std::function<void(relay::Relay&, Instant now)>)> with_relay;

    // These two throw std::runtime_error with a message for the operator.
    std::function<std::vector<Ban>()> load_bans;
    std::function<void(const std::vector<Ban>&)> save_bans;

    // Empty for what is not known.
    std::function<std::string_view(const Place&)> place_name;
    std::function<std::string_view(const FormRef&)> item_name;
};

inline constexpr Duration relay_patience = 5s;

// The result of `work` on the relay's thread. The panel waits for the relay, and never the other way round; `work` may
// run after the panel has given up, so it must hold its captures by value.
template <typename Work>
auto ask_relay(const Backend& backend, Work work) {
    using Result = std::invoke_result_t<Work, relay::Relay&, Instant>;
    const auto task = std::make_shared<std::packaged_task<Result(relay::Relay&, Instant)>>(std::move(work));
    std::future<Result> result = task->get_future();
    backend.with_relay([task](relay::Relay& relay, Instant now) { (*task)(relay, now); });
    if (result.wait_for(relay_patience) != std::future_status::ready) {
        throw Refusal(status::unavailable, "The relay does not answer.");
    }
    return result.get();
}

inline std::vector<relay::PlayerReport> player_reports(const Backend& backend) {
    return ask_relay(backend, [](relay::Relay& relay, Instant now) { return relay.players(now); });
}

}  // namespace cwo::panel

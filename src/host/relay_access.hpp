#pragma once

#include <functional>
#include <future>
#include <memory>
#include <vector>

#include "host/refusal.hpp"
#include "relay/relay.hpp"

namespace cwo::host {

// The way to a relay from any thread but its own. The caller waits for the relay, and never the other way round.
class RelayAccess {
public:
    static constexpr Duration patience = 5s;

    using Work = std::function<void(relay::Relay&, Instant now)>;

    // `post` runs the work on the relay's thread, now or later.
    explicit RelayAccess(std::function<void(Work)> post) : post_(std::move(post)) {}

    // The result of `question(relay, now)`. That may run after we have given up and thrown a Refusal, so it must hold
    // its captures by value.
    template <typename Question>
    auto ask(Question question) const {
        using Result = std::invoke_result_t<Question, relay::Relay&, Instant>;
        const auto task = std::make_shared<std::packaged_task<Result(relay::Relay&, Instant)>>(std::move(question));
        std::future<Result> result = task->get_future();
        post_([task](relay::Relay& relay, Instant time) { (*task)(relay, time); });
        if (result.wait_for(patience) != std::future_status::ready)
            throw Refusal(Refusal::Kind::unavailable, "The server does not answer.");
        return result.get();
    }

    std::vector<relay::PlayerReport> players() const {
        return ask([](relay::Relay& relay, Instant time) { return relay.players(time); });
    }

    std::vector<relay::PlayerReport> waiting() const {
        return ask([](relay::Relay& relay, Instant time) { return relay.waiting(time); });
    }

private:
    std::function<void(Work)> post_;
};

}  // namespace cwo::host

#pragma once

#include <optional>

#include "client/mailbox.hpp"
#include "proxy/sky_control.hpp"

namespace cwo::game {

// Keeps one game's time and weather with the server's leader, and reports them when it leads.
class SkyFollower {
public:
    static constexpr Duration leader_interval = 1s;
    static constexpr Duration offer_interval = 5s;  // The others only show that they could lead.
    static constexpr double tolerated_lag_hours = 0.25;
    // Time only moves forward, so mending a lead costs most of a day.
    static constexpr double tolerated_lead_hours = 2;

    SkyFollower(client::Mailbox& mailbox, proxy::SkyControl& control) : mailbox_(mailbox), control_(control) {}

    // Only while there is a player.
    void update(Instant now, const client::SkyFeed& feed);
    void release();

private:
    void follow_time(Instant now, const client::SkyFeed& feed, const Sky& own);
    void follow_weather(const FormRef& wanted, const Sky& own, Instant now);

    client::Mailbox& mailbox_;
    proxy::SkyControl& control_;
    Instant reported_{};
    std::uint64_t revision_ = 0;
    std::uint64_t override_revision_ = 0;
    Instant overridden_at_{};
    std::optional<double> leader_hour_;
    FormRef wanted_weather_;
    bool forced_ = false;
    Instant forced_at_{};
};

}  // namespace cwo::game

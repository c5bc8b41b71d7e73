#pragma once

#include "model/load_order.hpp"
#include "proxy/sky_control.hpp"

namespace cwo::fallout4 {

class GameSky final : public proxy::SkyControl {
public:
    explicit GameSky(const LoadOrder& load_order) : load_order_(load_order) {}

    std::optional<Sky> read_sky() override;
    bool in_survival() override { return plays_survival(); }
    void pass_hours(double hours) override;
    bool force_weather(const FormRef& weather) override;
    void release_weather() override;

    bool in_use() const { return wanted_ != FormId{}; }
    static FormId held_weather();  // None while the game chooses its own.
    static std::optional<std::int32_t> difficulty();
    static bool plays_survival();

    // Once a frame: does what had to wait for midnight, the open air or the end of a save.
    void tend();

    // A save would keep a forced weather for good, so it is lifted for saves and loads.
    void suspend();

    // The world has gone, and its sky with it.
    void forget();

private:
    void add_pending_hours();
    void apply_weather();

    const LoadOrder& load_order_;
    double pending_hours_ = 0;
    FormId wanted_{};
    bool applied_ = false;
    FormId holding_{};  // The weather that we made the game hold, which may not yet be `wanted_`.
};

}  // namespace cwo::fallout4

#include "game/tick.hpp"

namespace cwo::game {

Tick::Tick(Settings settings, client::Mailbox& mailbox, proxy::PlayerSource& source, proxy::World& world,
           proxy::SkyControl* sky)
    : listen_only_(settings.listen_only),
      mailbox_(mailbox),
      source_(source),
      reporter_(std::move(settings.solo_cells), mailbox),
      controller_(world, settings.max_proxies),
      snapshot_(&mailbox.latest()) {
    if (sky != nullptr) sky_.emplace(mailbox, *sky);
}

void Tick::run(Instant now) {
    snapshot_ = &mailbox_.latest();
    local_ = source_.read_player(now);
    if (!listen_only_) reporter_.report(now, local_, snapshot_->link);
    const bool solo = reporter_.is_solo(local_);
    controller_.update(now, local_, solo, snapshot_->players);
    if (!sky_ || local_ == nullptr) return;
    // The opening of the game runs on its own clock.
    if (solo)
        sky_->release();
    else
        sky_->update(now, snapshot_->sky);
}

void Tick::leave() {
    controller_.remove_all();
    if (sky_) sky_->release();
}

}  // namespace cwo::game

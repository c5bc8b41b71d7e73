#pragma once

#include <optional>

#include "fallout4/binding/armor_frame.hpp"
#include "fallout4/binding/graveyard.hpp"
#include "fallout4/binding/head_guard.hpp"
#include "fallout4/binding/proxy_inventory.hpp"
#include "fallout4/binding/puppets.hpp"
#include "fallout4/trials.hpp"

namespace cwo::fallout4 {

// One living proxy. Each call is given its actor, held for the call, and `now` is the time that the game has run
// unpaused.
class ProxyActor {
public:
    // Empty when the engine made no actor; the record is then still the caller's.
    static std::optional<ProxyActor> create(const NpcRecord& record, const engine::Space& space, const Vec3& position,
                                            HeadGuard& heads, Graveyard& graveyard, Duration now);

    const Spawned& spawned() const { return spawned_; }
    const Spawned* frame() const { return frame_ ? &frame_->spawned() : nullptr; }
    const FeatureSet& on_trial() const { return trials_.open(); }
    bool has_own_head() const { return head_ == Head::own; }

    // Once a frame; `may_quit` while the player could quit to the main menu. False when the actor is no longer fit
    // for use.
    bool tend(engine::Actor* actor, Duration now, bool may_quit);
    proxy::ActorStatus status(engine::Actor* actor, const engine::Space& player_space, Duration now);

    void transfer(engine::Actor* actor, const engine::Space& space, const Vec3& position, Duration now);
    void move(engine::Actor* actor, const Vec3& position, double heading, Duration now);
    void set_locomotion(engine::Actor* actor, const proxy::Locomotion& locomotion);
    bool animate(engine::Actor* actor, proxy::AnimationEvent event) const;
    void draw_weapon(engine::Actor* actor, bool drawn, Duration now);
    void equip(engine::Actor* actor, const proxy::Item& item, Duration now);
    void set_appearance(engine::Actor* actor, const Appearance& look, bool same_race, Duration now);
    void unequip(engine::Actor* actor, FormId form);
    void aim(std::optional<float> pitch) { wanted_pitch_ = pitch; }
    bool act(engine::Actor* actor, proxy::Action action, Duration now);
    bool perform(engine::Actor* actor, proxy::Gesture gesture, Duration now);

    bool place_frame(engine::Form* base);
    bool enter_frame(engine::Actor* actor, Duration now);
    void remove_frame(Duration now);

private:
    enum class Head : std::uint8_t { stock, own, failed };

    ProxyActor(const Spawned& spawned, const NpcRecord& record, const Vec3& position, HeadGuard& heads,
               Graveyard& graveyard);

    bool has_model() const { return spawned_.model.number() != 0; }
    bool in_frame() const { return frame_ && frame_->entered(); }
    bool entering() const { return in_frame() && !armor_skeleton_; }
    bool settled() const { return has_model() && !entering(); }
    proxy::FrameState frame_state(engine::Actor* actor, Duration now) const;
    bool tend_frame(engine::Actor* actor, Duration now);
    void tend_aim(Duration now);
    bool may_play(Feature feature, Duration now);
    bool may_apply_look() const;
    bool awaits_head(engine::Actor* actor) const;
    void expect_rebuild(Duration now);
    bool needs_nearer_cell(const Vec3& position) const;
    void watch_model(engine::Actor* actor, Duration now);
    void prepare_for_quitting(bool may_quit);
    void load_weapon_animations(engine::Actor* actor, Duration now);
    void apply_look(engine::Actor* actor, Duration now);
    void check_head(engine::Actor* actor, Duration now);
    void rebuild(engine::Actor* actor, Duration now);

    Spawned spawned_;
    NpcRecord record_;
    HeadGuard* heads_;
    Graveyard* graveyard_;
    Trials trials_;
    puppets::Drive drive_;
    Vec3 placed_at_;  // By the spawn or the last transfer.
    ProxyInventory inventory_;
    std::vector<proxy::Item> waiting_items_;  // For the first trial of gear; one for each form at most.
    Duration dressed_at_{};
    bool awaits_set_up_ = false;
    bool posture_written_ = false;
    Duration next_pacify_{};
    std::optional<Duration> weapon_ready_at_;  // None until its animations are loaded for this 3D.
    bool draw_waiting_ = false;
    std::optional<Appearance> waiting_look_;
    bool same_race_ = true;
    Head head_ = Head::stock;
    Duration head_seen_at_{};
    bool prepared_for_quitting_ = false;
    bool loaded_without_head_ = false;
    std::optional<float> wanted_pitch_;
    engine::Form* wanted_frame_ = nullptr;  // Waits for its turn on trial.
    std::optional<ArmorFrame> frame_;
    bool armor_skeleton_ = false;
};

}  // namespace cwo::fallout4

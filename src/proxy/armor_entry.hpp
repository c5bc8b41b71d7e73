#pragma once

#include <cstdint>

#include "model/token_bucket.hpp"
#include "proxy/world.hpp"

namespace cwo::proxy {

// How one player's power armor has fared. It outlives their proxy, which a failure may cost.
class ArmorAttempts {
public:
    static constexpr int max_failures = 3;

    bool may_start(Instant now) const { return !failed_ && starts_.available(now) >= 1; }
    void note_start(Instant now) { starts_.take(now); }
    void note_failure();

    // Another try is made after a door, where the change of looks is not seen.
    void note_out_of_sight() { failed_ = failures_ >= max_failures; }
    void note_out_of_armor() {
        failures_ = 0;
        failed_ = false;
    }

private:
    int failures_ = 0;
    bool failed_ = false;
    TokenBucket starts_{0.5, 4};  // Each start may cost an actor, and a sender may get in and out in every packet.
};

// Takes one actor into power armor: places a frame, waits for it, enters it, and waits for the armor's skeleton.
// There is no way out but to replace the actor.
class ArmorEntry {
public:
    static constexpr Duration frame_limit = 10s;
    static constexpr Duration skeleton_limit = 5s;
    static constexpr Duration quiet_time = 400ms;  // Between giving the actor anything and entering.

    enum class Verdict : std::uint8_t { carry_on, replace_actor };

    ArmorEntry(World& world, ActorId actor) : world_(world), actor_(actor) {}

    // Each frame, with a fresh status: notices progress, failure, and that the armor is no longer `wanted`.
    Verdict check(Instant now, const ActorStatus& status, bool wanted, ArmorAttempts& attempts);

    // Takes the next step if it is due. The actor must have 3D.
    void advance(Instant now, const FormRef& base, Instant last_given, ArmorAttempts& attempts);

    // For each frame in which the game loads nothing. The time limit starts afresh, and the actor may be dressed.
    void pause(Instant now);

    bool has_frame() const { return step_ != Step::outside; }
    bool has_entered() const { return step_ >= Step::awaiting_skeleton; }
    bool wears_frame() const { return step_ == Step::inside; }
    bool may_dress() const { return step_ == Step::outside || step_ == Step::awaiting_frame || wears_frame(); }

private:
    enum class Step : std::uint8_t { outside, awaiting_frame, awaiting_quiet, awaiting_skeleton, inside };

    void check_placed(Instant now, const ActorStatus& status, bool wanted, ArmorAttempts& attempts);
    Verdict check_entered(Instant now, const ActorStatus& status, ArmorAttempts& attempts);
    void remove_frame();

    World& world_;
    ActorId actor_;
    Step step_ = Step::outside;
    bool had_skeleton_ = false;
    Instant since_{};
    Instant checked_at_{};
    Instant paused_at_{};
    Instant next_placing_{};
};

}  // namespace cwo::proxy

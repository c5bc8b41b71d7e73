#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fallout4/binding/head_guard.hpp"
#include "fallout4/binding/npc_record.hpp"
#include "fallout4/game.hpp"
#include "fallout4/model_watch.hpp"

namespace cwo::fallout4 {

// How a proxy is told from whatever else may come to have its ID. This is also what the co-save holds.
struct ProxyIds {
    FormId actor;
    FormId record;
};

// What is kept of an actor or a frame once its handle is of no more use.
struct Trace {
    ProxyIds ids;
    // The game's own frames share their records with ours, so one of ours is also known by where it was placed.
    std::optional<Float3> frame_at;
};

// An actor or a power armor frame of ours.
struct Spawned {
    engine::Handle handle;
    Trace trace;
    ModelWatch model;
    const engine::Form* record_address;  // Only compared.
    std::optional<NpcRecord> record;     // None for a frame, or a stray found after a load.
    FormId wearer{};                     // Of a frame, which must outlast it.
};

// Removes actors and frames at a pace that the engine survives, and keeps each out of saves until it has left memory:
// the engine holds a deleted actor until its cell unloads, and would save it.
class Graveyard {
public:
    static constexpr std::size_t capacity = 4096;  // No proxy is spawned beyond it.

    Graveyard(NpcPool& pool, HeadGuard& heads) : pool_(pool), heads_(heads) {}

    void bury(const Spawned& spawned, Duration now);
    void tend(Duration now, bool may_quit);  // `may_quit` as for a ProxyActor.
    bool awaits_model() const;               // The engine may still be building one that was removed.
    bool full() const { return graves_.size() >= capacity; }

    void list_actors(std::vector<ProxyForm>& actors) const;  // Appends them.

    // Returns the actors that are still in memory, for the co-save.
    std::vector<Trace> before_save(Duration now);
    void after_save();

    // Has the load free every actor and none of their records.
    void before_load(Duration now);

    // The world has gone or is going: no handle or record may be used again. Calls nothing in the engine.
    void forget();
    // Notes one that may outlive the world, for sweep() to look for.
    void suspect(const Spawned& spawned) { suspects_.push_back({spawned.trace, spawned.record_address}); }

    // Buries what outlived the old world, and what the loaded save brought back.
    void sweep(std::span<const Trace> in_save, Duration now);

private:
    enum class Stage : std::uint8_t { waiting_for_model, disabled, deleted, gone };

    struct Grave {
        Spawned spawned;
        Stage stage = Stage::waiting_for_model;
        Duration disabled_at{};
    };

    struct Suspect {
        Trace trace;
        const engine::Form* record_address;
    };

    bool advance(Grave& grave, Duration now);
    bool release_if_gone(Grave& grave);
    void advance_all(Duration now, bool deleted_too);
    void adopt_suspects(Duration now);
    void adopt(engine::Ref* stray, const Trace& trace, Duration now);
    bool may_disable(Grave& grave, engine::Ref* ref, Duration now);

    template <typename Visit>
    void for_each_ref(Visit visit);

    NpcPool& pool_;
    HeadGuard& heads_;
    std::vector<Grave> graves_;
    std::vector<Suspect> suspects_;
    Duration next_round_{};
    bool may_quit_ = false;
};

}  // namespace cwo::fallout4

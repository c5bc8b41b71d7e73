#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

#include "fallout4/features.hpp"
#include "model/time.hpp"

namespace cwo::fallout4 {

// Whose code a fault happened in. Windows' own libraries count as the game's, since it is their caller that errs.
enum class FaultSite : std::uint8_t { game, plugin, other_mod };

// Which features ended a launch, and how sure that is.
struct Blame {
    enum class Level : std::uint8_t {
        none,
        possible,  // They are off for one launch.
        likely,    // The same; but when it happens again at the next chance, it counts as certain.
        certain,   // They are off until the player says otherwise.
    };

    Level level = Level::none;
    FeatureSet features;
};

// What the plugin is doing to the game right now. These bytes are a mapped file, so a mark costs a plain store and
// outlives the process. The main thread alone may call what does not say otherwise.
class CrashMarks {
public:
    static constexpr std::size_t max_threads = 64;  // Any more share one entry.
    // A fault may be handled by whoever caused it. A crash logger can keep the game alive for a while, too.
    static constexpr Duration survived_after = 60s;

    struct Thread {
        std::atomic<std::uint32_t> id = 0;
        std::atomic<std::uint8_t> running = 0;
        std::atomic<Feature> feature{};
        std::atomic<const char*> call = nullptr;  // Means nothing in a later launch.
    };

    // False for a file that another version wrote, or that is damaged.
    bool readable() const;

    // From any thread. `id` is not zero.
    Thread& thread(std::uint32_t id);

    // The engine builds 3D on its own threads, so a feature is on trial from its call until its result is seen.
    void begin_trial(Feature feature) { trials_ |= bit(feature); }
    void set_trials(const FeatureSet& open) { trials_ = open.to_ullong(); }
    void pass_trial(Feature feature) { proven_ |= bit(feature); }
    bool proven(Feature feature) const { return (proven_ & bit(feature)) != 0; }
    FeatureSet trials() const { return trials_.load(); }

    // First trials take turns, so that a crash in one points at a single feature.
    bool may_try(Feature feature) const { return proven(feature) || (trials_ & ~proven_ & ~bit(feature)) == 0; }

    // From any thread; they allocate nothing.
    Blame blame_for_fault(std::uint32_t thread_id, FaultSite site);
    void note_fault(const Blame& blame, std::string_view description);

    void note_frame(Instant now);
    void note_quitting();  // The player has chosen to, so the process outlived any fault.
    void note_exit() { exited_ = 1; }

    // For the next launch.
    Blame blame_for_ending() const;
    std::string_view fault_description() const;  // Empty when no fault was seen.

    // Carried from launch to launch: the features that were likely to blame when they were last on.
    FeatureSet suspects;
    FeatureSet off_for_one_launch;

private:
    static constexpr std::uint64_t bit(Feature feature) { return std::uint64_t{1} << index_of(feature); }
    static constexpr std::uint64_t layout = 0x43574F01'00000000 | features.size();

    std::uint64_t layout_ = layout;
    std::array<Thread, max_threads> threads_;
    std::atomic<std::uint64_t> trials_ = 0;
    std::atomic<std::uint64_t> proven_ = 0;
    std::atomic<std::uint64_t> blamed_ = 0;
    std::atomic<Blame::Level> level_{};
    std::atomic<std::uint32_t> faults_ = 0;
    std::uint32_t faults_at_last_frame_ = 0;
    Instant fault_seen_at_{};
    std::atomic<std::uint8_t> exited_ = 0;
    std::array<char, 400> description_{};
};

}  // namespace cwo::fallout4

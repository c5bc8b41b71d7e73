#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/ids.hpp"
#include "model/pose.hpp"
#include "model/time.hpp"
#include "wire/bytes.hpp"
#include "wire/capabilities.hpp"
#include "wire/compact/pose_fields.hpp"

namespace cwo::wire {

inline constexpr Duration pose_time_step = 250us;
inline constexpr Duration pose_time_wrap = pose_time_step * (1U << packed_fields[pose_field::time].short_bits);
inline constexpr unsigned leg_counts = 16;

constexpr std::uint8_t next_leg(std::uint8_t leg) { return static_cast<std::uint8_t>((leg + 1U) % leg_counts); }

// The time as a pose carries it.
constexpr Instant on_pose_step(Instant time) { return time - time.time_since_epoch() % pose_time_step; }

struct TimedPose {
    Pose pose;
    Instant time{};
    std::uint8_t leg = 0;  // Counts the breaks in the player's path, and wraps.
};

PoseSteps steps_of(const TimedPose& timed);

// A pose in 18 bytes, or in 24 when it is far out or very fast. docs/secure-link.md gives the bits.
class PackedPose {
public:
    static constexpr std::size_t short_bytes = 18;
    static constexpr std::size_t long_bytes = 24;

    PackedPose() = default;
    explicit PackedPose(const TimedPose& timed);
    static PackedPose from_steps(const PoseSteps& steps);
    static std::optional<PackedPose> read(ByteReader& in, bool with_more_flags = false);

    // Only the low bits of the time travel: the result is the one within 8 s of `expected`.
    TimedPose unpack(Instant expected) const;

    std::string_view bytes() const { return {bytes_.data(), size_}; }
    // The stance flags after the six in bytes(). Only the tagged format carries them, as a varint that follows.
    std::uint32_t more_flags() const { return more_flags_; }

private:
    std::array<char, long_bytes> bytes_{};
    std::uint8_t size_ = 0;
    std::uint32_t more_flags_ = 0;
};

// The body of a poses message: each pose follows its player's ID, written as the signed step from the ID before it.
// The first steps from the ID of the client at either end. In the tagged format the step's lowest bit says whether
// more flags follow the pose, so they cost nothing while none is set.
class PoseListWriter {
public:
    static constexpr std::size_t max_entry_bytes = 5 + PackedPose::long_bytes + 4;

    PoseListWriter(std::string& out, PlayerId client, Format format = Format::original)
        : out_(out), last_(client), format_(format) {}
    void add(PlayerId player, const PackedPose& pose);

private:
    std::string& out_;
    PlayerId last_;
    Format format_;
};

class PoseListReader {
public:
    struct Entry {
        PlayerId player;
        PackedPose pose;
    };

    PoseListReader(std::string_view body, PlayerId client, Format format = Format::original)
        : in_(body), last_(client), format_(format) {}
    // Empty at the end, or at an entry that is cut short.
    std::optional<Entry> next();

private:
    ByteReader in_;
    PlayerId last_;
    Format format_;
};

}  // namespace cwo::wire

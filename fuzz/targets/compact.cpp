#include <ranges>

#include "fuzz/targets.hpp"
#include "fuzz/targets/checks.hpp"
#include "fuzz/targets/examples.hpp"
#include "wire/compact/delta_poses.hpp"
#include "wire/compact/pose_order.hpp"
#include "wire/secure/stream.hpp"

// A message of the secure link, as it is once decrypted: what is accepted can be passed on, by either codec.
namespace cwo::fuzz {
namespace {

void check_shown_in_json(const Transform& transform) {
    const Transform shown = through_json(transform);
    Pose pose = transform.pose;
    pose.velocity.reset();
    pose.stance.unknown_bits = 0;
    require(shown.pose == pose, "JSON carries whatever pose the compact codec lets in");
    require(as_json_keeps(shown.profile) == as_json_keeps(transform.profile),
            "JSON carries whatever the compact codec lets in");
}

void check_state(wire::State state) {
    // A relay passes it on in whichever format each viewer reads.
    for (const auto format : {wire::Format::original, wire::Format::tagged}) {
        const std::string bytes = wire::to_bytes(wire::State{.transform = state.transform, .format = format});
        require(bytes.size() <= wire::SecureStream::max_message_bytes && wire::read_message(bytes),
                "a state fits in one message of either format");
    }
    const std::string bytes = wire::to_bytes(state);
    const auto again = wire::read_message(bytes);
    require(again.has_value(), "a state that was accepted can be passed on");
    const Transform& passed = std::get<wire::State>(*again).transform;
    require(passed.pose.position == state.transform.pose.position && passed.place == state.transform.place &&
                passed.client_time == state.transform.client_time,
            "a state is passed on unchanged");
    // Stamps far in the future are not exact to the microsecond in JSON.
    state.transform.client_time = state.transform.server_time = start;
    check_shown_in_json(state.transform);
}

void check_poses(const wire::Poses& poses) {
    wire::PoseOrder order;
    order.accept_state(start, 0);
    Instant newest = start;
    wire::PoseListReader reader(poses.body, PlayerId{1}, poses.format);
    for (int left = 8; const auto entry = reader.next();) {
        if (const auto timed = order.accept_pose(entry->pose, Instant{}))
            require(timed->time > std::exchange(newest, timed->time), "poses come out in rising order");
        Transform transform = bare_transform();
        transform.pose = entry->pose.unpack(start).pose;
        if (left-- > 0) check_shown_in_json(transform);
    }
}

// Whatever the bytes, reading ends, and what it gives can be shown and can serve as a baseline.
void check_deltas(const wire::DeltaPoses& deltas) {
    wire::DeltaPoseReader reader;
    std::vector<wire::PoseListReader::Entry> poses;
    for (std::uint16_t number = 0; number < 3; ++number) reader.read(number, deltas.body.substr(0, 1200), poses);
    for (const auto& entry : poses | std::views::take(8)) {
        Transform transform = bare_transform();
        transform.pose = entry.pose.unpack(start).pose;
        check_shown_in_json(transform);
    }
}

void run_compact(std::string_view input) {
    const auto message = wire::read_message(input);
    if (!message) return;
    if (const auto* state = std::get_if<wire::State>(&*message)) {
        check_state(*state);
        return;
    }
    if (const auto* poses = std::get_if<wire::Poses>(&*message)) check_poses(*poses);
    if (const auto* deltas = std::get_if<wire::DeltaPoses>(&*message)) check_deltas(*deltas);
    const std::string bytes = wire::to_bytes(*message);
    const auto again = wire::read_message(bytes);
    require(again && wire::to_bytes(*again) == bytes, "a message survives being written and read");
}

Seeds compact_seeds() {
    Seeds seeds = example_messages();
    seeds.push_back(wire::to_bytes(wire::State{largest_transform()}));
    seeds.push_back(wire::to_bytes(wire::State{.transform = largest_transform(), .format = wire::Format::tagged}));
    return seeds;
}

}  // namespace

const Target compact_target{"compact", run_compact, compact_seeds};

}  // namespace cwo::fuzz

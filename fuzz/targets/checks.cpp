#include "fuzz/targets/checks.hpp"

namespace cwo::fuzz {

wire::Packet decode_ours(std::string_view line, wire::Origin origin) {
    require(line.size() <= wire::max_line_bytes, "a line is at most 64 KiB");
    auto decoded = wire::decode_line(line, origin);
    if (const auto* bad = std::get_if<wire::BadLine>(&decoded))
        require(false, "we write no line where " + bad->message);
    return std::get<wire::Packet>(std::move(decoded));
}

std::vector<wire::Packet> decode_all_ours(std::string_view lines, wire::Origin origin) {
    std::vector<wire::Packet> packets;
    while (!lines.empty()) {
        const std::size_t end = lines.find('\n');
        require(end != std::string_view::npos, "a line ends in a newline");
        packets.push_back(decode_ours(lines.substr(0, end), origin));
        lines.remove_prefix(end + 1);
    }
    return packets;
}

Transform through_json(const Transform& transform) {
    Transform merged;
    for (const wire::Packet& packet : decode_all_ours(wire::to_line(transform), wire::Origin::file)) {
        Profile profile = merged.profile;
        merged = std::get<Transform>(packet);
        profile.merge(merged.profile);
        merged.profile = profile;
    }
    return merged;
}

}  // namespace cwo::fuzz

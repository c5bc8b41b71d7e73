#include <sstream>
#include <utility>

#include "fuzz/targets.hpp"
#include "fuzz/targets/checks.hpp"
#include "fuzz/targets/examples.hpp"
#include "model/text.hpp"
#include "store/timeline.hpp"

// A recording, in any encoding: it gives cues in rising order, or an error that names the line.
namespace cwo::fuzz {
namespace {

std::string decode_in_pieces(std::string_view input, std::size_t piece_bytes) {
    std::string text;
    store::TextDecoder decoder;
    for (std::size_t at = 0; at < input.size(); at += piece_bytes) decoder.append(text, input.substr(at, piece_bytes));
    decoder.finish(text);
    return text;
}

void run_recording(std::string_view input) {
    if (const std::string_view head = input.substr(0, 64); !head.empty()) {
        require(decode_in_pieces(head, 1) == decode_in_pieces(head, head.size()), "text is the same in any pieces");
        require(is_utf8(store::decode_text(head)), "decoded text is UTF-8");
    }
    std::istringstream file{std::string(input)};
    store::RecordingReader reader(file, "file");
    store::Timeline timeline(reader);
    try {
        Duration at{};
        while (const auto cue = timeline.next()) {
            require(cue->at >= std::exchange(at, cue->at), "a replay never goes back");
            require(abs(cue->taken - cue->at) <= 1s, "a pose was taken about when it is replayed");
            require(reader.bytes_used() <= input.size(), "progress stays within the file");
        }
    } catch (const store::FileError& error) {
        require(std::string_view(error.what()).starts_with("file, line "), "an error names the line");
    }
}

Seeds recording_seeds() {
    std::string recorded = "{\"type\":\"recording\",\"format\":1}\n";
    for (const wire::Packet& packet : example_packets()) wire::append_line(recorded, packet);
    std::string by_hand;
    for (const int step : {0, 1, 200, 150, -1}) {
        Transform transform = bare_transform(step);
        transform.player = PlayerId{static_cast<std::uint32_t>(step / 100)};
        transform.server_time.reset();
        if (step < 0) transform.client_time.reset();
        wire::append_line(by_hand, transform);
    }
    std::string utf16 = "\xFF\xFE";
    for (const char letter : wire::to_line(bare_transform()) + "\r\n{\"ty") utf16 += {letter, '\0'};
    return {recorded + wire::to_line(bare_transform(900)), by_hand, utf16};
}

}  // namespace

const Target recording_target{"recording", run_recording, recording_seeds};

}  // namespace cwo::fuzz

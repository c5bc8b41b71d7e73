#include <deque>
#include <set>

#include "fuzz/targets.hpp"
#include "fuzz/targets/checks.hpp"
#include "fuzz/targets/examples.hpp"
#include "fuzz/targets/script.hpp"
#include "wire/secure/datagram.hpp"
#include "wire/secure/stream.hpp"

// A secure stream in either role. The input chooses what its peer seals, and meddles with the bytes on the way: the
// stream must give out just what was sealed, in order, or break. Datagrams are held to the like.
namespace cwo::fuzz {
namespace {

enum class Meddling : std::uint8_t {
    deliver,
    seal_frame,
    seal_message,
    insert,
    flip,
    drop,
    overwrite,
    seal_datagrams,
    deliver_datagram,
    count
};

class MeddledStream {
public:
    explicit MeddledStream(bool initiates)
        : stream_(initiates ? wire::Role::initiator : wire::Role::responder, example_keys(0), "prologue"),
          peer_(initiates ? wire::Role::responder : wire::Role::initiator, example_keys(1), "prologue",
                example_keys(2)) {
        take_turns();
    }

    void seal_frame(std::string_view plain) {
        if (!peer_.done() || peer_failed_ || plain.size() > wire::SecureStream::max_message_bytes) return;
        std::string frame;
        wire::append_sealed(frame, peer_.split().sending, frames_++, {}, plain);
        put_frame(frame);
        wire::ByteReader in(plain);
        do {
            const std::string_view message = in.text();
            if (!in.failed()) sealed_.emplace_back(message);
        } while (!in.rest().empty());
        honest_ = honest_ && !in.failed();
    }

    void replace(std::size_t at, std::size_t count, std::string_view bytes) {
        in_flight_.replace(std::min(at, in_flight_.size()), count, bytes);
        honest_ = false;
    }

    void flip(std::size_t at, std::uint8_t bits) {
        if (at < in_flight_.size()) replace(at, 1, std::string(1, static_cast<char>(in_flight_[at] ^ bits)));
    }

    void deliver(std::size_t count) {
        const std::string bytes = in_flight_.substr(0, count);
        in_flight_.erase(0, count);
        std::string_view input = bytes;
        while (!broken_ && take(stream_.read(input))) {
        }
        require(broken_ || input.empty(), "a stream takes all its input");
        require(!broken_ || !honest_, "an honest stream does not break");
        require(!honest_ || !in_flight_.empty() || sealed_.empty(), "every message of an honest stream arrives");
        require(!stream_.peer() || stream_.peer() == example_keys(1).public_key, "nobody else passes for the peer");
    }

private:
    bool take(wire::SecureStream::Step step) {
        using enum wire::SecureStream::Step;
        broken_ = step == broken;
        if (step == handshake) take_turns();
        if (step == message) {
            require(!sealed_.empty() && sealed_.front() == stream_.message(), "only what was sealed comes out");
            sealed_.pop_front();
        }
        return step != need_more;
    }

    void take_turns() {
        std::string answer;
        broken_ = !stream_.answer(answer);
        if (!answer.empty() && !peer_failed_) peer_failed_ = !peer_.read(std::string_view(answer).substr(2));
        if (peer_.my_turn() && !peer_failed_) put_frame(peer_.write().value_or(""));
    }

    void put_frame(std::string_view frame) {
        in_flight_ += {static_cast<char>(frame.size() >> 8U), static_cast<char>(frame.size() & 0xFFU)};
        in_flight_ += frame;
    }

    wire::SecureStream stream_;
    wire::Handshake peer_;
    std::string in_flight_;
    std::deque<std::string> sealed_;
    std::uint64_t frames_ = 0;
    bool honest_ = true;
    bool broken_ = false;
    bool peer_failed_ = false;
};

class MeddledDatagrams {
public:
    void seal(std::size_t count) {
        for (; count > 0 && sealed_.size() < 256; --count) sender_.seal(sealed_.emplace_back(), "pose");
    }

    void deliver(std::size_t counter, std::string_view changes) {
        if (counter >= sealed_.size()) return;
        std::string datagram = sealed_[counter];
        datagram.resize(std::max(datagram.size(), changes.size()));
        for (std::size_t at = 0; at < changes.size(); ++at)
            datagram[at] = static_cast<char>(datagram[at] ^ changes[at]);
        const bool recent = opened_.empty() || counter + wire::DatagramCipher::replay_window > *opened_.rbegin();
        const bool good = datagram == sealed_[counter] && recent && opened_.insert(counter).second;
        std::string message;
        require(receiver_.open(message, datagram) == good, "just the whole, recent and unseen datagrams open");
    }

private:
    wire::DatagramCipher sender_{wire::SessionId{7}, {{1}, {2}}};
    wire::DatagramCipher receiver_{wire::SessionId{7}, {{2}, {1}}};
    std::vector<std::string> sealed_;
    std::set<std::size_t> opened_;
};

void run_handshake(std::string_view input) {
    const auto steps = read_script<Meddling>(input);
    MeddledStream stream(!steps.empty() && steps.front().who % 2 == 1);
    MeddledDatagrams datagrams;
    for (const auto& [action, at, amount, bytes] : steps) {
        std::string message;
        switch (action) {
            case Meddling::deliver:
                stream.deliver(amount == 0 ? SIZE_MAX : amount);
                break;
            case Meddling::seal_frame:
                stream.seal_frame(bytes);
                break;
            case Meddling::seal_message:
                wire::put_text(message, bytes), stream.seal_frame(message);
                break;
            case Meddling::insert:
                stream.replace(at, 0, bytes);
                break;
            case Meddling::flip:
                stream.flip(at, amount);
                break;
            case Meddling::drop:
                stream.replace(at, amount, "");
                break;
            case Meddling::overwrite:
                stream.replace(at, bytes.size(), bytes);
                break;
            case Meddling::seal_datagrams:
                datagrams.seal(amount);
                break;
            default:
                datagrams.deliver(amount, bytes);
                break;
        }
    }
    stream.deliver(SIZE_MAX);
}

Seeds handshake_seeds() {
    using enum Meddling;
    Seeds seeds{write_script<Meddling>({{seal_datagrams, 0, 100},
                                        {deliver_datagram, 0, 3},
                                        {deliver_datagram, 0, 70},
                                        {deliver_datagram, 0, 7},
                                        {deliver_datagram, 0, 7},
                                        {deliver_datagram, 0, 6},
                                        {deliver_datagram, 0, 8, "\x01"}})};
    for (const std::uint8_t role : {std::uint8_t{0}, std::uint8_t{1}}) {
        const std::vector<Step<Meddling>> honest{{deliver, role},
                                                 {deliver},
                                                 {seal_message, 0, 0, std::string(3000, 'm')},
                                                 {seal_frame, 0, 0, "\x01x\x02yz"},
                                                 {deliver, 0, 5}};
        seeds.push_back(write_script(honest));
        seeds.push_back(seeds.back() + std::string(step_marker) + write_script<Meddling>({{flip, 40, 1}}));
        seeds.push_back(
            write_script<Meddling>({{overwrite, static_cast<std::uint8_t>(2 + role), 0, std::string(32, 0)}}));
    }
    return seeds;
}

}  // namespace

const Target handshake_target{"handshake", run_handshake, handshake_seeds};

}  // namespace cwo::fuzz

#pragma once

#include <optional>
#include <string>

#include "client/link.hpp"
#include "client/mailbox.hpp"
#include "client/options.hpp"
#include "client/player_table.hpp"
#include "client/secure_session.hpp"
#include "model/token_bucket.hpp"
#include "wire/line_buffer.hpp"
#include "wire/packets.hpp"

namespace cwo::client {

// The network thread's work without its sockets: it is given bytes and the time, writes through a Link, and meets the
// game thread only in the mailbox. The first poll dials.
class Client {
public:
    static constexpr Duration first_retry = 500ms;
    static constexpr Duration longest_retry = 5s;
    static constexpr Duration dial_limit = 30s;
    static constexpr Duration silence_limit = 15s;     // Until we are in, and afterwards on the secure link.
    static constexpr Duration datagram_patience = 8s;  // Then UDP is taken to be blocked.
    // Past this only the newest transform is kept, until the link has drained.
    static constexpr std::size_t max_unsent_bytes = std::size_t{16} * 1024;
    // Events wait while more than this is unsent, so that even the largest leaves room for poses.
    static constexpr std::size_t max_unsent_before_event = std::size_t{4} * 1024;
    // Pings go on regardless. Past this the server, though it still talks, is taken for lost.
    static constexpr std::size_t stalled_unsent_bytes = std::size_t{256} * 1024;

    Client(Options options, Link& link, Mailbox& mailbox);

    // `discovered` says that the address came from a search of the local network, which anyone there can answer.
    void on_connected(bool loopback, Instant now, bool discovered = false);
    void on_unreachable(Failure::Cause cause, Instant now);
    void on_bytes(std::string_view bytes, Instant now);
    void on_datagram(std::string_view datagram, Instant now);
    void on_closed(std::string_view reason, Instant now);

    // Sends what the game has posted, publishes what has come, and says when to call again. Call it after any other
    // call, and when the mailbox wakes.
    Instant poll(Instant now);

    bool online() const { return stage_ == Stage::online; }

private:
    enum class Stage : std::uint8_t {
        resting,
        dialling,
        awaiting_welcome,
        awaiting_refusal,
        awaiting_upgraded,
        handshaking,
        online,
        refused
    };

    // Counts what passes, for the status.
    class MeteredLink final : public Link {
    public:
        MeteredLink(Link& link, std::uint64_t& bytes_sent) : link_(link), bytes_sent_(bytes_sent) {}
        void dial(const wire::ServerAddress& server) override { link_.dial(server); }
        void send(std::string_view bytes) override {
            bytes_sent_ += bytes.size();
            link_.send(bytes);
        }
        std::size_t unsent() const override { return link_.unsent(); }
        void send_datagram(std::string_view datagram) override {
            bytes_sent_ += datagram.size();
            link_.send_datagram(datagram);
        }
        void hang_up() override { link_.hang_up(); }

    private:
        Link& link_;
        std::uint64_t& bytes_sent_;
    };

    // Connecting and parting, in client.cpp.
    bool connected() const { return stage_ > Stage::dialling && stage_ != Stage::refused; }
    void dial(Instant now);
    void go_online(PlayerId self, bool password_unproven, Instant now);
    void lose(Failure failure, Instant now);
    void rest(Instant now);
    void refuse(Failure failure);
    void lose_or_refuse(Failure error, Instant now);
    void reject_server(Failure objection, Instant now);
    void hang_up(Stage next);
    void complain(const wire::Error& error);
    void publish(Instant now);

    // What the game has posted, in client_outgoing.cpp.
    void send_outgoing(Instant now);
    void send_transform(const Transform& transform, Instant now);
    void send_events(Instant now);
    void send_packet(const wire::Packet& packet);

    // What the server says, in client_intake.cpp.
    void take_line(std::string_view line, Instant now);
    void take_welcome(const wire::Welcome& welcome, std::string_view line, Instant now);
    void take_packet(wire::Packet packet, Instant now);
    void take_error(const wire::Error& error, Instant now);
    void take_secure(std::string_view& input, Instant now);
    void take_server_key(Instant now);
    void take_accept(const wire::Accept& accept, Instant now);
    void take_message(const wire::Message& message, Instant now);

    Options options_;
    LinkStatus status_;
    MeteredLink link_;
    Mailbox& mailbox_;
    PlayerTable players_;
    SkyFeed sky_;
    bool changed_ = false;  // Since the last snapshot was published.

    Stage stage_ = Stage::resting;
    Instant deadline_ = Instant::min();
    Duration retry_ = first_retry;
    Instant online_since_ = never;
    Instant lost_at_ = Instant::min();
    std::optional<Failure::Cause> outage_told_;
    bool datagrams_judged_ = false;  // It is known whether UDP gets through, and has been told if it does not.

    bool loopback_ = false;
    bool discovered_ = false;
    wire::LineBuffer lines_;
    wire::Welcome welcome_;
    std::string prologue_;
    std::optional<SecureSession> secure_;
    std::optional<Failure> last_words_;  // An error that nothing has followed: a refusal, if a close comes next.
    Instant last_words_at_{};

    Mailbox::Outgoing outgoing_;
    std::optional<Transform> newest_;  // Kept for the next connection.
    bool newest_unsent_ = false;
    Place place_sent_;
    Profile profile_sent_;
    // Twice what a server relays, so that it is the one to refuse, and far below the flood that it disconnects for.
    TokenBucket event_pace_{40, 120};
};

}  // namespace cwo::client

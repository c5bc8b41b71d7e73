#include "net/connection.hpp"

#include <boost/asio/bind_allocator.hpp>
#include <boost/asio/post.hpp>

#include <atomic>

#include "client/client.hpp"
#include "net/contained.hpp"
#include "net/delay_line.hpp"
#include "net/sockets/call.hpp"

namespace cwo::net {
namespace {

struct alignas(std::max_align_t) WakeMemory {
    std::array<std::byte, 256> bytes;
};

// Puts the one pending wake in memory of its own, so that the game thread does not allocate for it.
template <typename T>
struct WakeAllocator {
    using value_type = T;

    explicit WakeAllocator(WakeMemory* slot) : memory(slot) {}
    template <typename Other>
    explicit WakeAllocator(const WakeAllocator<Other>& other) : memory(other.memory) {}

    T* allocate(std::size_t /*one*/) {
        static_assert(sizeof(T) <= sizeof(WakeMemory));
        return reinterpret_cast<T*>(memory);
    }
    void deallocate(T* /*block*/, std::size_t /*one*/) {}
    bool operator==(const WakeAllocator&) const = default;

    WakeMemory* memory;
};

}  // namespace

class Connection::Sockets final : public client::Link, public std::enable_shared_from_this<Sockets> {
public:
    Sockets(Loop& loop, client::Options options, std::shared_ptr<client::Mailbox> mailbox, Impairment impairment,
            SearchTargets nearby)
        : loop_(loop),
          nearby_{std::move(nearby)},
          mailbox_(std::move(mailbox)),
          impaired_(impairment.latency > Duration{} || impairment.jitter > Duration{} || impairment.loss > 0),
          inward_(impairment, std::random_device()()),
          outward_(impairment, std::random_device()()),
          alarm_(loop.context()),
          client_(std::move(options), *this, *mailbox_) {}

    void start() {
        mailbox_->on_outgoing([this] { wake(); });
        wake();
    }

    void stop() {
        mailbox_->on_outgoing(nullptr);
        asio::post(loop_.context(), [self = shared_from_this()] {
            self->poll();
            self->stopped_ = true;
            self->outward_.deliver_due(never - 1us);
            self->hang_up();
            self->alarm_.cancel();
        });
    }

    void poll() {
        if (stopped_) return;
        const Instant time = now();
        inward_.deliver_due(time);
        if (client_.online()) nearby_.passed_over.clear();
        Instant next = time + pause_after_error;
        contained([&] { next = client_.poll(time); });
        outward_.deliver_due(time);
        alarm_.set(std::min({next, inward_.next_due(), outward_.next_due()}), *this);
    }

    void dial(const wire::ServerAddress& server) override {
        // When nothing else answers, one that was passed over may be the real server, which was only busy.
        if (!std::exchange(last_call_connected_, false)) nearby_.passed_over.clear();
        // Plain `this`: the call says nothing once it is hung up, which happens before we go.
        call_ = std::make_shared<Call>(
            loop_,
            Call::Events{
                .connected =
                    [this](bool loopback, std::optional<tcp::endpoint> discovered) {
                        last_call_connected_ = true;
                        if (discovered) nearby_.passed_over.push_back(*discovered);
                        client_.on_connected(loopback, now(), discovered.has_value());
                        poll();
                    },
                .unreachable = [this](client::Failure::Cause cause) { client_.on_unreachable(cause, now()), poll(); },
                .bytes =
                    [this](std::string_view bytes) {
                        arrive(&DelayLine::add_stream, &client::Client::on_bytes, bytes);
                    },
                .datagram =
                    [this](std::string_view bytes) {
                        arrive(&DelayLine::add_datagram, &client::Client::on_datagram, bytes);
                    },
                .closed =
                    [this](std::string_view why) { arrive(&DelayLine::add_stream, &client::Client::on_closed, why); },
            });
        call_->dial(server, nearby_);
    }

    void send(std::string_view bytes) override { depart(&DelayLine::add_stream, &Call::send, bytes); }
    void send_datagram(std::string_view datagram) override {
        depart(&DelayLine::add_datagram, &Call::send_datagram, datagram);
    }
    std::size_t unsent() const override { return call_ ? call_->unsent() : 0; }

    void hang_up() override {
        if (call_) std::exchange(call_, nullptr)->hang_up();
        inward_.clear();
        outward_.clear();
    }

private:
    using Route = void (DelayLine::*)(Instant, std::function<void()>);

    void wake() {
        if (wake_pending_.exchange(true)) return;
        asio::post(loop_.context(),
                   asio::bind_allocator(WakeAllocator<std::byte>(&wake_memory_), [self = shared_from_this()] {
                       self->wake_pending_ = false;
                       self->poll();
                   }));
    }

    void arrive(Route route, void (client::Client::*take)(std::string_view, Instant), std::string_view bytes) {
        if (impaired_)
            (inward_.*route)(now(), [this, take, copy = std::string(bytes)] { (client_.*take)(copy, now()); });
        else
            (client_.*take)(bytes, now());
        poll();
    }

    void depart(Route route, void (Call::*put)(std::string_view), std::string_view bytes) {
        if (!call_) return;
        if (impaired_)
            (outward_.*route)(now(), [call = call_, put, copy = std::string(bytes)] { (*call.*put)(copy); });
        else
            (*call_.*put)(bytes);
    }

    Loop& loop_;
    NearbySearch nearby_;
    std::shared_ptr<client::Mailbox> mailbox_;
    bool impaired_;
    DelayLine inward_;
    DelayLine outward_;
    Alarm alarm_;
    std::shared_ptr<Call> call_;
    bool last_call_connected_ = false;
    bool stopped_ = false;
    std::atomic<bool> wake_pending_ = false;
    WakeMemory wake_memory_{};
    client::Client client_;
};

Connection::Connection(Loop& loop, client::Options options, std::shared_ptr<client::Mailbox> mailbox,
                       Impairment impairment, SearchTargets nearby)
    : sockets_(std::make_shared<Sockets>(loop, std::move(options), std::move(mailbox), impairment, std::move(nearby))) {
    sockets_->start();
}

Connection::~Connection() { sockets_->stop(); }

}  // namespace cwo::net

#include "cli/seat.hpp"

#include <stdexcept>

namespace cwo::cli {

Seat::Seat(net::Loop& loop, client::Options options, net::Impairment impairment)
    : server_(wire::host_and_port(options.server)), connection_(loop, std::move(options), mailbox_, impairment) {}

std::optional<client::Notice> Seat::next_notice() {
    auto notice = mailbox_->next_notice();
    if (notice && notice->kind == client::Notice::Kind::refused)
        throw std::runtime_error(fmt::format("{}: {}", server_, notice->text));
    if (notice && notice->kind == client::Notice::Kind::lost) last_outage_ = notice->cause;
    ever_connected_ = ever_connected_ || (notice && notice->kind == client::Notice::Kind::connected);
    return notice;
}

void Seat::log_notices(log::Level level) {
    using Kind = client::Notice::Kind;
    while (const auto notice = next_notice())
        if (notice->kind == Kind::connected || notice->kind == Kind::lost || notice->kind == Kind::announcement)
            log::write(level, "{}", fmt::make_format_args(notice->text));
}

void Seat::require_ever_connected() const {
    if (ever_connected_) return;
    throw std::runtime_error(fmt::format("The time ran out before {} let us in. {}", server_,
                                         last_outage_.empty() ? "It may be full, or want a password." : last_outage_));
}

bool run_frames(net::StopSignal& stop, Instant end, const std::function<bool(Instant)>& frame) {
    constexpr Duration::rep frames_per_second = 60;
    const Instant start = net::now();
    for (Instant next = start; !stop.wait_until(std::min(next, end));) {
        const Instant now = net::now();
        if (now >= end) return true;
        if (!frame(now)) break;
        const auto frames_begun = ((now - start) * frames_per_second / 1s) + 1;
        next = start + Duration{1s} * frames_begun / frames_per_second + 1us;
    }
    return false;
}

}  // namespace cwo::cli

#include "cli/session.hpp"

#include <stdexcept>

#include "cli/wording.hpp"

namespace cwo::cli {

Session::Session(net::Loop& loop, client::Options options, net::Impairment impairment)
    : server_(options.server),
      connection_(loop, std::move(options), mailbox_, impairment, net::local_network_targets) {}

std::optional<client::Notice> Session::next_notice(const std::function<void(const client::Refused&)>& on_refusal) {
    auto notice = mailbox_->next_notice();
    if (!notice) return std::nullopt;
    if (const auto* refused = std::get_if<client::Refused>(&*notice)) {
        if (on_refusal) on_refusal(*refused);
        throw std::runtime_error(fmt::format("{}: {}", wire::host_and_port(server_), in_words(*notice)));
    }
    if (const auto* lost = std::get_if<client::Lost>(&*notice)) last_outage_ = outage_in_words(*lost);
    ever_connected_ = ever_connected_ || std::holds_alternative<client::Connected>(*notice);
    return notice;
}

void Session::log_notices(log::Level level) {
    while (const auto notice = next_notice()) {
        if (std::holds_alternative<client::PlayerArrived>(*notice) ||
            std::holds_alternative<client::PlayerLeft>(*notice))
            continue;
        // A bot's gestures go on through an outage, and on a server that cannot carry them.
        const bool routine = std::holds_alternative<client::EventsDropped>(*notice);
        const std::string words = in_words(*notice);
        log::write(routine ? log::Level::debug : level, "{}", fmt::make_format_args(words));
    }
}

void Session::require_ever_connected() const {
    if (ever_connected_) return;
    std::string why = last_outage_;
    if (why.empty() && mailbox_->latest().link.reached)
        why = "Something took the connection and has not answered. It may be overloaded, or be another program.";
    if (why.empty()) why = outage_in_words({server_, {client::Failure::Cause::connection_timed_out}});
    throw std::runtime_error(
        fmt::format("The time ran out before {} let us in. {}", wire::host_and_port(server_), why));
}

}  // namespace cwo::cli

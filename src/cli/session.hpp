#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "model/log.hpp"
#include "net/connection.hpp"

namespace cwo::cli {

// One fake player's connection to a server, with its mailbox.
class Session {
public:
    Session(net::Loop& loop, client::Options options, net::Impairment impairment);

    client::Mailbox& mailbox() { return *mailbox_; }

    // Throws std::runtime_error when the notice is a refusal, which `on_refusal` is shown first.
    std::optional<client::Notice> next_notice(const std::function<void(const client::Refused&)>& on_refusal = {});

    // Logs what concerns the connection, and drops the rest.
    void log_notices(log::Level level);

    // A run that ends without ever having been in has failed.
    void require_ever_connected() const;

private:
    wire::ServerAddress server_;
    bool ever_connected_ = false;
    std::string last_outage_;
    std::shared_ptr<client::Mailbox> mailbox_ = std::make_shared<client::Mailbox>();
    net::Connection connection_;
};

}  // namespace cwo::cli

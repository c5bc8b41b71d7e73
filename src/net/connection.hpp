#pragma once

#include <memory>

#include "client/mailbox.hpp"
#include "client/options.hpp"
#include "net/loop.hpp"
#include "net/server_search.hpp"

namespace cwo::net {

// A bad link to try things on. Each figure applies to each direction.
struct Impairment {
    Duration latency{};
    Duration jitter{};
    double loss = 0;  // A share: lost datagrams are gone, and lost stream data comes late.
};

// A client on real sockets. It connects, and reconnects, until it is refused or destroyed.
class Connection {
public:
    // `nearby` says where to look for an invite's server when its address fails. Without it, nowhere.
    Connection(Loop& loop, client::Options options, std::shared_ptr<client::Mailbox> mailbox,
               Impairment impairment = {}, SearchTargets nearby = {});
    // Has the loop send what is left and hang up, and does not wait for it.
    ~Connection();

private:
    class Sockets;
    std::shared_ptr<Sockets> sockets_;
};

}  // namespace cwo::net

#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "sim/faults/party.hpp"

namespace cwo::sim::test {

// Worlds stop failing this long before the healing, so that the faults which they have begun are over by then.
constexpr Duration world_calms_before_healing = 3s;

bool slept_through_calm(const Seat& seat, Instant healed);

// Brings random changes and faults on a party's players, links, machines and server, and mends them again.
class Troubles {
public:
    explicit Troubles(Party& party) : party_(party) {}

    void strike();
    void mend_until(Instant time);
    void calm_worlds();
    void heal();

    // A link has given the server a reason to hold back.
    bool seemed_full() const { return seemed_full_; }

private:
    Duration outage();
    std::string play(RestlessPlayer& player);
    std::string harm_link(Route& route);
    std::string harm_machine(Seat& seat);
    std::string harm_server(Server& server);
    std::string throttle(Bottleneck& link, double least_kilobits, std::string_view verb);
    std::string for_a_while(bool& fault, std::string_view what);
    void relaunch(Seat& seat);
    void later(Duration span, std::function<void()> mend);

    Party& party_;
    Random& random_ = party_.random();
    std::deque<Seat>& seats_ = party_.seats();
    Simulation& session_ = party_.session();
    bool calm_ = false;
    bool seemed_full_ = false;
    std::multimap<Instant, std::function<void()>> mends_;
};

}  // namespace cwo::sim::test

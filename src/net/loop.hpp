#pragma once

#include <functional>
#include <memory>

#include "model/time.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): the library's.
}

namespace cwo::net {

// The present on the session clock.
Instant now();

void sleep_until(Instant time);

// A network thread. It runs from construction, logs any exception that a handler throws, and carries on.
// Whatever was given the loop must be destroyed before it.
class Loop {
public:
    Loop();
    // Gives closing connections a moment, then joins the thread. A name lookup under way can hold this up.
    ~Loop();

    void post(std::function<void()> work);
    boost::asio::io_context& context();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace cwo::net

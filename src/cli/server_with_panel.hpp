#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/host.hpp"
#include "panel/http_edge.hpp"

namespace cwo::cli {

// For --check: reads what a start would, opens no port, and writes nothing. Throws as a start would.
void check_server(const host::Settings& settings);

// What `cwo serve` and `cwo demo` run.
class ServerWithPanel {
public:
    // Throws std::runtime_error with one line that names the cause. What it can do without is only a warning.
    explicit ServerWithPanel(const host::Settings& settings);

    // What the operator needs to know, a line each, without newlines.
    std::vector<std::string> banner() const;

    // From now on, prints each invite that the banner did not have, and logs each new piece of advice.
    void report_changes();

    const host::Host& host() const { return host_; }

private:
    void start_panel(const std::optional<wire::ServerAddress>& chosen);
    void start_log_file(const host::LogChoice& choice);

    host::Host host_;
    host::Reach first_reach_ = host_.reach();
    store::Path log_file_;
    std::string token_;
    std::optional<panel::HttpServer> panel_;
};

}  // namespace cwo::cli

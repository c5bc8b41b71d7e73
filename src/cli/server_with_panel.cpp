#include "cli/server_with_panel.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "cli/platform.hpp"
#include "host/addresses.hpp"
#include "panel/routes.hpp"
#include "store/secrets.hpp"

namespace cwo::cli {
namespace {

std::string banner_line(std::string_view label, std::string_view value) {
    return fmt::format("{:<11}{}", label, value);
}

std::vector<std::string> panel_hosts(const std::string& bound) {
    if (!host::is_every_address(bound)) return {bound};
    std::vector<std::string> hosts{"127.0.0.1"};
    for (const net::OwnAddress& each : host::served_addresses(bound, net::own_addresses()))
        if (hosts.size() <= host::Reach::max_invites) hosts.push_back(wire::ip_text(each.subnet.address));
    return hosts;
}

}  // namespace

void check_server(const host::Settings& settings) {
    host::check_data_folder(settings);
    std::error_code ignored;
    const store::Path folder = settings.recording.parent_path();
    if (!folder.empty() && folder != settings.data_folder() && !std::filesystem::is_directory(folder, ignored))
        throw store::FileError(
            fmt::format("Cannot record to {}: there is no such folder", store::to_utf8(settings.recording)));
    console::print("The settings and the data folder are good.");
    console::finish_results();
}

ServerWithPanel::ServerWithPanel(const host::Settings& settings) : host_(settings) {
    if (settings.panel.on) start_panel(settings.panel.address);
    host_.start_recording();
    if (settings.log_file.on) start_log_file(settings.log_file);
    if (first_reach_.warning) log::warning("{}", first_reach_.advice);
    if (!host_.loopback_only() && settings.password.empty() && !settings.approval) {
        log::warning("Anyone who can reach this port can join. Set a password to keep strangers out.");
    }
}

// Only once the ports are ours, since it moves an earlier log aside, which may be a running server's.
void ServerWithPanel::start_log_file(const host::LogChoice& choice) {
    log_file_ = choice.file.empty() ? host_.data_folder() / "server.log" : choice.file;
    if (!console::also_log_to(log_file_)) {
        log::warning("Cannot write the log to {}. Choose another file with --log-file.", store::to_utf8(log_file_));
        log_file_.clear();
    }
}

void ServerWithPanel::start_panel(const std::optional<wire::ServerAddress>& chosen) {
    token_ = store::panel_token(host_.data_folder());
    panel::Backend backend = panel::backend_of(host_, token_);
    backend.reload = [this](const std::optional<std::string>& text) {
        host::Reloaded done = host_.reload(text);
        console::log_from(host_.settings().log_level);
        return done;
    };
    const auto wanted = chosen.value_or(wire::ServerAddress{.port = host::default_panel_port});
    try {
        panel_.emplace(wanted, [backend](const panel::Request& request) { return panel::respond(backend, request); });
    } catch (const std::runtime_error& error) {
        const std::string problem =
            fmt::format("The panel cannot listen on {}: {}. Choose another address with --http, or --http off.",
                        wire::host_and_port(wanted), error.what());
        if (chosen) throw std::runtime_error(problem);
        log::warning("{}", problem);
        return;
    }
    if (wire::range_of_host(panel_->address().host) != wire::IpRange::loopback) {
        log::warning("The panel is open to the network, and its token travels unencrypted. Keep it off the internet.");
    }
}

std::vector<std::string> ServerWithPanel::banner() const {
    const host::Settings settings = host_.settings();
    const std::string_view open_to = settings.secure_only ? "secure clients only" : "no password";
    std::vector<std::string> lines{fmt::format("Listening on {} (TCP and UDP): up to {} players, {}",
                                               wire::host_and_port(host_.bound()), settings.max_players,
                                               settings.password.empty() ? open_to : "with a password")};
    const auto add = [&](std::string_view label, std::string_view value) {
        lines.push_back(banner_line(label, value));
    };
    add("Data:", store::to_utf8(host_.data_folder()));
    if (!settings.recording.empty()) add("Recording:", store::to_utf8(settings.recording));
    if (!log_file_.empty()) add("Log:", store::to_utf8(log_file_));
    if (settings.approval) add("Approval:", "newcomers wait until you or a moderator lets them in");
    if (const auto port = host_.discovery_port()) add("Discovery:", fmt::format("UDP port {}", *port));
    for (const host::Invite& invite : first_reach_.invites) {
        add("Invite:", invite.text());
        add("", invite.who);
    }
    if (!first_reach_.warning && !first_reach_.advice.empty()) add("", first_reach_.advice);
    if (panel_) {
        const std::string secret = settings.print_token || terminal_size() ? '#' + token_ : "";
        for (const std::string& each : panel_hosts(panel_->address().host))
            add("Panel:", fmt::format("http://{}/{}", wire::host_and_port({each, panel_->address().port}), secret));
        if (secret.empty())
            add("", fmt::format("For the link that opens it, run: sudo cwo admin link --data {}",
                                store::to_utf8(host_.data_folder())));
    }
    return lines;
}

void ServerWithPanel::report_changes() {
    host_.watch_reach([shown = first_reach_](const host::Reach& reach) mutable {
        for (const host::Invite& invite : reach.invites) {
            if (std::ranges::count(shown.invites, invite) > 0) continue;
            console::print(banner_line("Invite:", invite.text()));
            console::print(banner_line("", invite.who));
        }
        if (reach.advice != shown.advice && !reach.advice.empty())
            log::write(reach.warning ? log::Level::warning : log::Level::info, "{}",
                       fmt::make_format_args(reach.advice));
        shown = reach;
    });
}

}  // namespace cwo::cli

#include "host/host.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "net/addresses.hpp"
#include "store/config.hpp"
#include "store/secrets.hpp"

namespace cwo::host {
namespace {

// The same at each start, so that a server that crashed can take up its old mappings, and nobody else can.
forward::Nonce mapping_nonce(const wire::KeyPair& keys) {
    forward::Nonce nonce{};
    std::copy_n(wire::password_proof(keys.secret, "PCP mapping nonce").begin(), nonce.size(), nonce.begin());
    return nonce;
}

void log_opened_ports(const net::NetworkState& before, const net::NetworkState& now) {
    const auto newly_open = [&](forward::Status net::NetworkState::* version) {
        return (now.*version).state == forward::Status::State::open && now.*version != before.*version;
    };
    if (newly_open(&net::NetworkState::ipv4))
        log::info("The router forwards port {} of {}, by {}", now.ipv4.port, wire::ip_text(*now.ipv4.outside),
                  now.ipv4.method);
    if (newly_open(&net::NetworkState::ipv6))
        log::info("The router's IPv6 firewall lets port {} through, by {}", now.ipv6.port, now.ipv6.method);
}

}  // namespace

void check_data_folder(const Settings& settings) {
    const store::Path folder = settings.data_folder();
    std::error_code ignored;
    if (std::filesystem::exists(folder, ignored) && !std::filesystem::is_directory(folder, ignored))
        throw store::FileError(fmt::format("Cannot keep data in {}: it is not a folder", store::to_utf8(folder)));
    store::existing_server_keys(folder);
    store::existing_panel_token(folder);
    const Moderators moderators(folder);
    const Records records(folder, system_clocks(), std::chrono::days(settings.address_days));
}

Host::Host(Settings settings)
    : settings_(std::move(settings)),
      data_folder_(settings_.data_folder()),
      keys_(settings_.key_file.empty() ? store::server_keys(data_folder_)
                                       : store::load_or_create_keys(settings_.key_file)),
      moderators_(data_folder_),
      records_(data_folder_, system_clocks(), std::chrono::days(settings_.address_days)),
      server_(loop_, settings_.address_to_bind(), settings_.port, relay_settings()),
      relay_([this](RelayAccess::Work work) { server_.with_relay(std::move(work)); }),
      moderation_(relay_, records_, keys_.secret) {
    if (settings_.discovery) start_discovery();
    if (!loopback_only()) start_watching_network();
}

relay::Settings Host::relay_settings() {
    relay::Settings whole = static_cast<const relay::Settings&>(settings_);
    whole.keys = keys_;
    records_.connect(whole);
    if (!settings_.recording.empty()) whole.record = [this](std::string_view lines) { recorder_.append(lines); };
    return whole;
}

void Host::start_discovery() {
    try {
        discovery_.emplace(loop_, server_, settings_.discovery_port);
    } catch (const std::runtime_error& error) {
        log::warning("{} Players can still join by its address.", error.what());
    }
}

void Host::start_watching_network() {
    std::optional<net::NetworkWatch::Forwarding> forwarding;
    if (settings_.forward)
        forwarding = {server_.port(), wire::parse_ip(server_.address()).value(), mapping_nonce(keys_)};
    network_watch_.emplace(forwarding, [this](const net::NetworkState& network) { take_network(network); });
}

void Host::take_network(const net::NetworkState& network) {
    if (discovery_) discovery_->also_answer(net::friendly_subnets(network.addresses));
    {
        const std::lock_guard lock(network_mutex_);
        log_opened_ports(std::exchange(network_, network), network);
    }
    const std::lock_guard lock(watcher_mutex_);
    if (watcher_) watcher_(reach());
}

void Host::watch_reach(std::function<void(const Reach&)> watcher) {
    const std::lock_guard lock(watcher_mutex_);
    watcher_ = std::move(watcher);
    watcher_(reach());
}

Reach Host::reach() const {
    const Settings present = settings();
    const std::lock_guard lock(network_mutex_);
    return describe_reach(present, {server_.address(), server_.port(), keys_.public_key}, network_);
}

void Host::start_recording() {
    const Settings present = settings();
    const std::uint64_t max_bytes =
        present.max_record_mb == 0 ? UINT64_MAX : std::uint64_t{present.max_record_mb} * 1'000'000;
    if (!present.recording.empty()) recorder_.start(present.recording, max_bytes);
}

Settings Host::settings() const {
    const std::lock_guard lock(settings_mutex_);
    return settings_;
}

std::vector<std::string_view> Host::change_settings(const Settings& wanted) {
    std::vector<std::string_view> blocking = keys_needing_restart(settings(), wanted);
    if (blocking.empty()) take_settings(wanted);
    return blocking;
}

std::vector<std::string_view> Host::take_settings(const Settings& wanted) {
    const std::lock_guard changing(change_mutex_);
    Settings next = settings();
    std::vector<std::string_view> changed = take_live_settings(next, wanted);
    if (changed.empty()) return changed;
    // The key is made on this thread, since on the relay's it would hold everyone up for a tenth of a second.
    const auto password_key =
        next.password.empty() ? std::nullopt : std::optional(wire::password_key(next.password, keys_.public_key));
    relay_.ask(
        [next, password_key](relay::Relay& relay, Instant now) { relay.change_settings(next, password_key, now); });
    moderation_.set_address_life(std::chrono::days(next.address_days));
    const std::lock_guard lock(settings_mutex_);
    settings_ = next;
    return changed;
}

Reloaded Host::reload(const std::optional<std::string>& text) {
    const Settings running = settings();
    Settings wanted = running;
    try {
        if (running.reread) wanted = running.reread(text);
    } catch (const store::ConfigError& error) {
        throw Refusal(Refusal::Kind::conflict, fmt::format("Nothing was changed. {}", error.what()));
    }
    Reloaded done{take_settings(wanted), keys_needing_restart(running, wanted)};
    done.message = done.changed.empty() ? "Reloaded, and no setting was changed."
                                        : fmt::format("Reloaded, and changed {}.", fmt::join(done.changed, ", "));
    if (!running.reread) done.message = "Reloaded the lists. This server was started without a config file.";
    const auto is_open = [](const Settings& each) { return each.password.empty() && !each.approval; };
    if (is_open(wanted) && !is_open(running)) done.message += " Anyone who can reach the server can now join.";
    if (!done.needing_restart.empty())
        done.message += fmt::format(" Restart the server to change {}.", fmt::join(done.needing_restart, ", "));
    for (const std::string& problem : moderation_.keep_up()) done.message += ' ' + problem;
    return done;
}

wire::ServerAddress Host::own_address() const {
    return {server_.on_every_address() ? "127.0.0.1" : server_.address(), server_.port(), keys_.public_key};
}

std::optional<std::uint16_t> Host::discovery_port() const {
    return discovery_ ? std::optional(discovery_->port()) : std::nullopt;
}

}  // namespace cwo::host

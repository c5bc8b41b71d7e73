#pragma once

#include <optional>

#include "model/log.hpp"
#include "store/files.hpp"
#include "wire/address.hpp"

// The key that each server had when we first met it, by host and port. A damaged file throws FileError.
namespace cwo::store {

inline constexpr std::size_t max_pins = 1024;  // Beyond it the oldest goes.

inline Path pin_file(const Path& data_folder) { return data_folder / "known_servers.toml"; }

std::optional<PublicKey> find_pin(const Path& file, const wire::ServerAddress& server);
void save_pin(const Path& file, const wire::ServerAddress& server, const PublicKey& key);

// Fills in `pin`, `pin_file` and `remember_key` of a client's options, for the `server` that they name.
template <typename ClientOptions>
void use_pins(ClientOptions& options, const Path& data_folder) {
    const Path file = pin_file(data_folder);
    options.pin = find_pin(file, options.server);
    options.pin_file = to_utf8(file);
    options.remember_key = [file, server = options.server](const PublicKey& key) {
        try {
            save_pin(file, server, key);
        } catch (const FileError& error) {
            log::warning("The server's key will not be remembered. {}", error.what());
        }
    };
}

}  // namespace cwo::store

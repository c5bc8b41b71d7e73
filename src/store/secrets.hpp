#pragma once

#include <optional>
#include <string>

#include "store/files.hpp"
#include "wire/keys.hpp"

// Each is made on first use. A damaged file throws FileError, and is left as it is.
namespace cwo::store {

wire::KeyPair load_or_create_keys(const Path& file);

inline wire::KeyPair server_keys(const Path& data_folder) { return load_or_create_keys(data_folder / "server.key"); }

// What opens the panel and its API.
std::string panel_token(const Path& data_folder);

// These two are empty when no server has made one there.
std::optional<wire::KeyPair> existing_server_keys(const Path& data_folder);
std::optional<std::string> existing_panel_token(const Path& data_folder);

}  // namespace cwo::store

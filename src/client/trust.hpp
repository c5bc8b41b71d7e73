#pragma once

#include <optional>
#include <string>

#include "client/options.hpp"
#include "wire/packets.hpp"

// Whether to go on with a server. Each check returns, in plain words, why not.
namespace cwo::client {

std::optional<std::string> check_before_dialling(const Options& options);

bool will_upgrade(const Options& options, const wire::Welcome& welcome);
std::optional<std::string> check_staying_plain(const Options& options, const wire::Welcome& welcome);

std::optional<std::string> check_server_key(const Options& options, const PublicKey& key);

// Whether a close that came with this error is worth another try.
bool is_passing(const wire::Error& error);

}  // namespace cwo::client

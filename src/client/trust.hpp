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

// Whether an error is about one line only, and so no reason for a close that follows.
bool is_about_a_line(const wire::Error& error);

// Whether a close that came with this error is worth another try.
bool is_passing(const wire::Error& error, bool after_steady_play);

}  // namespace cwo::client

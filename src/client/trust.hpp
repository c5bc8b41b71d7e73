#pragma once

#include <optional>

#include "client/notice.hpp"
#include "client/options.hpp"
#include "wire/packets.hpp"

// Whether to go on with a server. Each check returns why not.
namespace cwo::client {

std::optional<Failure> check_before_dialling(const Options& options);

bool will_upgrade(const Options& options, const wire::Welcome& welcome);
std::optional<Failure> check_staying_plain(const Options& options, const wire::Welcome& welcome);

std::optional<Failure> check_server_key(const Options& options, const PublicKey& key);

// For a server that let us in without proving our password.
std::optional<Failure> check_unproven_password(const Options& options, const wire::Welcome& welcome);

// The error as a failure. One that came in the clear is the server's word only to a client that asks for no better.
Failure failure_of(const wire::Error& error, const Options& options, bool encrypted);

// Whether an error is about one line only, and so no reason for a close that follows.
bool is_about_a_line(const wire::Error& error);

// Whether a close that came with this error is worth another try.
bool is_passing(const Failure& error, bool after_steady_play, bool lately_lost);

}  // namespace cwo::client

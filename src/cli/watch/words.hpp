#pragma once

#include <string>

#include "client/snapshot.hpp"

// How the fake client puts a player's state, in the table and in event lines alike.
namespace cwo::cli {

std::string place_in_words(const Place& place);
std::string movement_in_words(const Pose& pose);
std::string gear_in_words(const RemotePlayer& player);

}  // namespace cwo::cli

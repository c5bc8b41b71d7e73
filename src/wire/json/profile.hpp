#pragma once

#include "model/profile.hpp"

namespace cwo::wire {

class Node;
class JsonWriter;

// The profile's members of a transform. An invalid part is left out as a whole.
Profile read_profile(const Node& transform);
void write_profile(JsonWriter& out, const Profile& profile);

}  // namespace cwo::wire

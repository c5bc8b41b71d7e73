#pragma once

#include "model/profile.hpp"

namespace cwo::wire {

// Both codecs hold a profile to the same ranges, so that whatever one lets in the other can write.
// Returns `profile` without the parts that are out of range.
Profile valid_parts(Profile profile);

}  // namespace cwo::wire

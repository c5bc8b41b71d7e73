#pragma once

#include "panel/backend.hpp"
#include "panel/http.hpp"

namespace cwo::panel {

// The whole site: who may ask, and what they get. HEAD is answered as GET is.
Response respond(const Backend& backend, const Request& request);

}  // namespace cwo::panel

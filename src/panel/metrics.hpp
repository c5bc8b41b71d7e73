#pragma once

#include <string>

#include "relay/reports.hpp"

namespace cwo::panel {

// In Prometheus' text format. It is open to anyone, so it holds counts and nothing else.
std::string metrics_text(const relay::Metrics& metrics, Instant started);

}  // namespace cwo::panel

#pragma once

#include <optional>
#include <vector>

#include "model/form.hpp"

namespace cwo {

// Translates between one game's form IDs and references that another load order can read.
struct LoadOrder {
    std::vector<PluginName> full;   // By the top byte of a form ID.
    std::vector<PluginName> light;  // By bits 12 to 23 of a form ID that starts with FE.

    FormRef describe(FormId id) const;

    // Empty when the form's plugin is not loaded here. A reference without a name keeps its raw ID.
    std::optional<FormId> resolve(const FormRef& form) const;
};

}  // namespace cwo

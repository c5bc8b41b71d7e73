#include "fallout4/features.hpp"

#include <algorithm>
#include <utility>

#include "model/log.hpp"
#include "model/text.hpp"

namespace cwo::fallout4 {

std::string config_key(Feature feature) {
    std::string key = "feature_" + lower_case(info_of(feature).name);
    std::ranges::replace(key, ' ', '_');
    return key;
}

std::string FeatureSwitches::why_off(Feature feature) const {
    if (on(feature)) return {};
    const std::string& reason = reasons_[index_of(feature)];
    return reason.empty() ? fmt::format("your settings say {} = false", config_key(feature)) : reason;
}

void FeatureSwitches::turn_off(Feature feature, std::string reason) {
    std::string& kept = reasons_[index_of(feature)];
    if (!kept.empty()) return;
    kept = std::move(reason);
    off_[index_of(feature)] = true;
    log::warning("feature {}: off ({})", info_of(feature).name, kept);
}

void FeatureSwitches::follow_config(const FeatureSet& off) {
    for (const FeatureInfo& info : features) {
        const std::size_t index = index_of(info.feature);
        if (!reasons_[index].empty() || off_[index].exchange(off[index]) == off[index]) continue;
        if (off[index])
            log::info("feature {}: off ({})", info.name, why_off(info.feature));
        else
            log::info("feature {}: on", info.name);
    }
}

}  // namespace cwo::fallout4

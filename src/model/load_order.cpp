#include "model/load_order.hpp"

#include <algorithm>

namespace cwo {

FormRef LoadOrder::describe(FormId id) const {
    const auto& plugins = is_light(id) ? light : full;
    const std::size_t index = is_light(id) ? number(id) >> 12U & 0xFFFU : number(id) >> 24U;
    if (id == FormId{} || index >= plugins.size()) return {id};
    return {id, plugins[index]};
}

std::optional<FormId> LoadOrder::resolve(const FormRef& form) const {
    if (!form.plugin.known()) return form.id;
    const std::uint32_t local = local_id(form.id);
    if (const auto found = std::ranges::find(full, form.plugin); found != full.end())
        return FormId{static_cast<std::uint32_t>(found - full.begin()) << 24U | local};
    if (const auto found = std::ranges::find(light, form.plugin); found != light.end() && local <= 0xFFF)
        return FormId{0xFE000000U | static_cast<std::uint32_t>(found - light.begin()) << 12U | local};
    return std::nullopt;
}

}  // namespace cwo

#include "proxy/view.hpp"

namespace cwo::proxy {

std::string_view describe(Visibility visibility) {
    switch (visibility) {
        case Visibility::visible:
            return "visible";
        case Visibility::other_cell:
            return "in another cell";
        case Visibility::too_far:
            return "too far";
        case Visibility::over_cap:
            return "over the cap";
        case Visibility::solo_cell:
            return "solo cell";
        case Visibility::not_spawned:
            break;
    }
    return "not spawned";
}

}  // namespace cwo::proxy

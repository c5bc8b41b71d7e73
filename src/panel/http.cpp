#include "panel/http.hpp"

#include "model/text.hpp"
#include "panel/json_text.hpp"

namespace cwo::panel {

Response error_response(unsigned status, std::string_view message) {
    return {.status = status,
            .body = json_text([&](wire::JsonWriter& json) { json.key("error").text(printable(message)); })};
}

}  // namespace cwo::panel

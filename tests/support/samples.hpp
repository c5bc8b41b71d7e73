#pragma once

#include <string>
#include <string_view>

#include "model/transform.hpp"

// Values that the tests of several folders start from.
namespace cwo::samples {

inline const Instant start = from_unix_seconds(1'800'000'000);

inline const Place cellar{{FormId{0xA36EA}}};
inline const Place museum{{FormId{0x17DF7}}};
inline const Place sanctuary{{FormId{0xDD60}}, {FormId{0x3C}}};
inline const Place sanctuary_north{{FormId{0xDD3F}}, {FormId{0x3C}}};

inline Shared<Equipment> hat(std::uint32_t form) { return share(Equipment{{"hairTop", {FormId{form}}}}); }

// The required fields, and `more` after them.
inline std::string transform_line(std::string_view more = "", int x = 1) {
    return R"({"type":"transform","x":)" + std::to_string(x) + R"(,"y":2,"z":3,"angleZ":0.5,"cellId":"000A36EA")" +
           (more.empty() ? "" : ",") + std::string(more) + "}";
}

}  // namespace cwo::samples

#pragma once

namespace cwo {

// One visitor for a variant, made of several lambdas.
template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace cwo

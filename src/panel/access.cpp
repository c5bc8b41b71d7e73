#include "panel/access.hpp"

#include "model/text.hpp"
#include "wire/keys.hpp"

namespace cwo::panel {
namespace {

std::string_view without_port(std::string_view host) {
    const std::size_t colon = host.rfind(':');
    return colon == std::string_view::npos || host.ends_with(']') ? host : host.substr(0, colon);
}

// A proxy may pass the host on without its port, as nginx's $host is.
bool is_origin_of(std::string_view origin, std::string_view host) {
    for (const std::string_view scheme : {"http://", "https://"}) {
        if (host.empty() || !equal_ignoring_case(origin.substr(0, scheme.size()), scheme)) continue;
        const std::string_view site = origin.substr(scheme.size());
        const bool host_has_usual_port = host.ends_with(scheme == "http://" ? ":80" : ":443");
        return equal_ignoring_case(site, host) || equal_ignoring_case(without_port(site), host) ||
               (host_has_usual_port && equal_ignoring_case(site, without_port(host)));
    }
    return false;
}

}  // namespace

// Another site's script can set neither Sec-Fetch-Site nor, unless we allow it, X-Forwarded-Host.
bool from_another_site(const Request& request) {
    return !request.origin.empty() && request.fetch_site != "same-origin" &&
           !is_origin_of(request.origin, request.host) && !is_origin_of(request.origin, request.forwarded_host);
}

std::variant<host::Actor, BadToken> holder_of_token(const Backend& backend, std::string_view authorization) {
    constexpr std::string_view scheme = "Bearer ";
    if (authorization.size() <= scheme.size() || !equal_ignoring_case(authorization.substr(0, scheme.size()), scheme))
        return BadToken{"no_token", "The token is missing. It is what follows # in the panel link."};
    const std::string_view token = authorization.substr(scheme.size());
    if (wire::equal_secrets(token, backend.token)) return host::Actor();
    if (token.size() < wire::key_to_text({}).size())
        return BadToken{"cut_short", "The link was cut short. Copy all of it, with the 43 characters after the #."};
    std::optional<store::Moderator> moderator;
    try {
        moderator = backend.moderators.holder_of(token);
    } catch (const store::FileError&) {
        // The cause is not for strangers. The host gets it on listing the moderators.
        return BadToken{"wrong_token", "The server cannot read its list of moderators. Tell its host."};
    }
    if (!moderator) return BadToken{"wrong_token", "The token is wrong: it was replaced, or is another server's."};
    if (moderator->revoked) return BadToken{"revoked", "The host has revoked this link."};
    return host::Actor{moderator->name};
}

}  // namespace cwo::panel

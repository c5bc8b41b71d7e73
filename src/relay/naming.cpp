#include <algorithm>

#include "model/log.hpp"
#include "relay/hub.hpp"
#include "wire/validity.hpp"

namespace cwo::relay {

void Hub::introduce(Session& session, std::string name, Instant now) {
    const Profile valid = wire::valid_parts({.name = share(std::move(name))});
    if (!valid.name || session.player.placed()) return;
    if (!session.name()) log::info("Player {} is \"{}\"", number(session.player.id()), *valid.name);
    claim_name(session, valid.name, now);
}

void Hub::claim_name(Session& session, const Shared<std::string>& name, Instant now) {
    if (session.naming.claimed && *session.naming.claimed == *name) return;
    session.naming.claimed = name;
    give_label(session);
    note_visit(session, now);
}

void Hub::give_label(Session& session) {
    Naming& naming = session.naming;
    if (!naming.claimed) return;
    const auto is_free = [&](const std::string& name) {
        const NameKey key = name_key(name);
        if (const auto owner = lists_.owner_of(key)) return owner == session.identity();
        // Nobody who waits can take a name from somebody who is on.
        return std::ranges::none_of(by_player_, [&](const auto& entry) {
            const Session& other = *entry.second;
            return &other != &session && other.naming.claimed && other.naming.label_key == key &&
                   (other.admitted || !session.admitted);
        });
    };
    const std::string& claimed = *naming.claimed;
    const std::string tag = tag_of(session.identity(), session.player.id());
    naming.label = is_free(claimed) ? claimed : tagged_name(claimed, tag);
    if (naming.label != claimed && !is_free(naming.label))
        naming.label = tagged_name(claimed, fmt::format("{}-{}", tag, number(session.player.id())));
    naming.label_key = name_key(naming.label);
    naming.belongs_to_another = naming.label != claimed && lists_.owner_of(name_key(claimed));

    // A JSON client's transforms are promised to arrive as they were sent, so only a name with an owner is changed.
    const std::string& shown = session.stream || naming.belongs_to_another ? naming.label : claimed;
    if (naming.shown && *naming.shown == shown) return;
    naming.shown = share(shown);
    naming.shown_is_unsent = true;
}

void Hub::note_visit(Session& session, Instant now) const {
    session.visit_noted = true;
    if (!settings_.on_visit) return;
    const auto& name = session.naming.claimed;
    settings_.on_visit({session.player.id(), session.identity(), session.peer, name ? *name : "", session.opened, now,
                        session.admitted});
}

}  // namespace cwo::relay

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "host/records.hpp"
#include "host/refusal.hpp"
#include "model/names.hpp"
#include "relay/reports.hpp"

namespace cwo::host {

// Someone whom an order can name, or an address alone. Its text is printable().
struct Person {
    enum class Status : std::uint8_t { on, waiting, away };

    std::string id;  // Empty for an address alone.
    std::string label;
    std::string tag;
    store::Visitor past;  // With the name and the address that they have now, if they are connected.
    Status status = Status::away;
    PlayerId player{};  // Unless they are away.
    Instant joined{};
    bool banned = false;
    bool muted = false;
    bool allowed = false;

    bool connected() const { return status != Status::away; }
    // What a ban or a mute can go by.
    std::string network() const { return past.loopback ? "" : past.network; }
};

inline Refusal not_on(const Person& person) {
    return {Refusal::Kind::not_found, person.label + " is not on the server."};
}

// Everyone who is on, waits or has been here, at one moment.
class People {
public:
    // Which of two people with one name an order means.
    enum class Scope : std::uint8_t { connected, everyone };

    struct Named {
        Person person;
        std::string rest;  // The words that followed the name.
        bool by_number = false;

        std::string reason(const Order& order) const {
            return one_line("reason", order.reason.empty() ? rest : order.reason, max_reason_bytes);
        }
    };

    People(Records& records, const std::vector<relay::PlayerReport>& connected);
    People(const People&) = delete;  // It points into itself.
    People& operator=(const People&) = delete;

    // Those who are connected, and then the rest by when they were last seen.
    const std::vector<Person>& all() const { return all_; }

    // Throws a Refusal unless exactly one person can be meant.
    Named find(const Who& who, Scope scope, const Actor& actor) const;
    std::vector<Person> meant_by(const std::string& text, Scope scope, const Actor& actor) const;

    // The name, with the identity's tag unless nobody else has the name or that identity owns it.
    std::string label_for(const std::string& name, const std::optional<PublicKey>& identity) const;
    // Whether the allowed list gives the name to another identity.
    bool belongs_to_another(const std::string& name, const std::optional<PublicKey>& identity) const;

private:
    void gather(const Records& records, const std::vector<relay::PlayerReport>& connected);
    void mark_listed(const Records& records);
    void label_those_away();
    bool is_shared(const NameKey& name, const std::optional<PublicKey>& identity) const;
    std::vector<Person> numbered(PlayerId player) const;
    std::vector<Person> named(const std::string& text, Scope scope) const;

    const History& history_;
    std::vector<Person> all_;
    std::multimap<NameKey, Person*> by_name_;
    std::map<NameKey, PublicKey> owners_;
    Instant now_;
};

// As the lists write it, when the text is an address. Throws a Refusal for a moderator, who could learn whose it is.
std::optional<std::string> network_in(const std::string& text, const Actor& actor);

}  // namespace cwo::host

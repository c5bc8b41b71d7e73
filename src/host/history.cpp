#include "host/history.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "model/text.hpp"
#include "wire/keys.hpp"

namespace cwo::host {
namespace {

using store::Visitor;

// A plain JSON client is taken to have returned when its name and address are the same.
bool is_same_visitor(const Visitor& a, const Visitor& b) {
    if (a.identity || b.identity) return a.identity == b.identity;
    return a.guest == b.guest || (a.network == b.network && a.name() == b.name());
}

void add_news(Visitor& known, const Visitor& news) {
    std::vector<std::string> names = news.names;
    for (const std::string& name : known.names)
        if (names.size() < Visitor::max_names && std::ranges::count(names, name) == 0) names.push_back(name);
    known.names = std::move(names);
    known.guest = news.guest;
    known.network = news.network;
    known.loopback = news.loopback;
    known.only_waited = known.only_waited && news.only_waited;
    known.first_seen = std::min(known.first_seen, news.first_seen);
    known.last_seen = news.last_seen;
    known.visits += news.visits;
    known.kicks += news.kicks;
    known.bans += news.bans;
}

bool is_applicant(const Visitor& visitor) { return visitor.only_waited && visitor.kicks + visitor.bans == 0; }
bool is_stranger(const Visitor& visitor) { return visitor.visits <= 1 && visitor.kicks + visitor.bans == 0; }

void make_room(std::vector<Visitor>& all) {
    const bool many_applicants = std::cmp_greater(std::ranges::count_if(all, is_applicant), History::kept_applicants);
    const bool many_strangers = std::cmp_greater(std::ranges::count_if(all, is_stranger), History::kept_strangers);
    all.erase(std::ranges::min_element(all, {}, [&](const Visitor& each) {
        return std::tuple(many_applicants && !is_applicant(each), many_strangers && !is_stranger(each), each.last_seen);
    }));
}

void merge_visitor(std::vector<Visitor>& all, const Visitor& news) {
    const auto known = std::ranges::find_if(all, std::bind_front(is_same_visitor, std::cref(news)));
    if (known != all.end()) {
        add_news(*known, news);
        return;
    }
    if (all.size() >= Visitor::max_count) make_room(all);
    all.push_back(news);
}

Instant whole_second(Instant time) { return std::chrono::floor<std::chrono::seconds>(time); }

}  // namespace

std::string identity_id(const PublicKey& identity) { return "key:" + wire::key_to_text(identity); }

std::string id_of(const Visitor& visitor) { return visitor.identity ? identity_id(*visitor.identity) : visitor.guest; }

void History::note(const relay::Visit& visit, const std::string& person) {
    // A plain JSON client on loopback has nothing that an order could go by once it has left.
    if (!visit.identity && visit.peer.loopback) return;
    Visitor news{.identity = visit.identity,
                 .guest = visit.identity ? "" : person,
                 .network = visit.peer.loopback ? visit.peer.address : visit.peer.network,
                 .loopback = visit.peer.loopback,
                 .only_waited = !visit.admitted,
                 .first_seen = whole_second(visit.joined),
                 .last_seen = whole_second(visit.seen),
                 .visits = std::exchange(numbered_[visit.player], person) == person ? 0U : 1U};
    if (!visit.name.empty()) news.names = {printable(visit.name)};
    if (numbered_.size() > 2 * Visitor::max_count) numbered_.erase(numbered_.begin());
    add(news);
}

void History::count(const std::string& person, std::uint32_t Visitor::* counter) {
    const auto known = std::ranges::find(all_, person, id_of);
    if (known == all_.end()) return;
    Visitor news = *known;
    news.visits = news.kicks = news.bans = 0;
    news.*counter = 1;
    add(news);
}

void History::add(const Visitor& news) {
    merge_visitor(all_, news);
    merge_visitor(unsaved_, news);
    ++revision_;
}

void History::sync(Instant addresses_since) {
    const auto is_stale = [&](const Visitor& each) {
        return !each.network.empty() && each.last_seen < addresses_since;
    };
    if (std::ranges::any_of(file_.read(), is_stale) || !unsaved_.empty()) {
        file_.edit([&](std::vector<Visitor>& stored) {
            for (const Visitor& news : unsaved_) merge_visitor(stored, news);
            for (Visitor& each : stored)
                if (is_stale(each)) each.network.clear();
            std::erase_if(stored, [](const Visitor& each) { return !each.identity && each.network.empty(); });
        });
        unsaved_.clear();
        synced_revision_.reset();
    }
    if (std::exchange(synced_revision_, file_.revision()) == file_.revision()) return;
    all_ = file_.known();
    ++revision_;
}

std::string History::person_numbered(PlayerId player) const {
    const auto found = numbered_.find(player);
    return found == numbered_.end() ? "" : found->second;
}

}  // namespace cwo::host

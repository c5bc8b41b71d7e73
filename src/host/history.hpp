#pragma once

#include <map>
#include <string>
#include <vector>

#include "relay/happenings.hpp"
#include "store/community_files.hpp"

namespace cwo::host {

// "key:" and the identity. A bare key might start with a dash, and pass for a flag on a command line.
std::string identity_id(const PublicKey& identity);
std::string id_of(const store::Visitor& visitor);

// Who has been here. It is changed in memory, and merged with the file, which another server may also write.
class History {
public:
    // A full history first forgets those who were never let in, down to the first number, and then those who came only
    // once, down to the second. So a flood of new keys cannot push the regulars out. Whoever was kicked or banned
    // counts as a regular.
    static constexpr std::size_t kept_applicants = 128;
    static constexpr std::size_t kept_strangers = 1024;

    // Throws store::FileError.
    explicit History(const store::Path& data_folder) : file_(store::visitor_list(data_folder)), all_(file_.read()) {}

    // Its times are the calendar's, and `person` is the visitor's ID.
    void note(const relay::Visit& visit, const std::string& person);
    void count(const std::string& person, std::uint32_t store::Visitor::* counter);

    // Takes in what others have stored, stores what is new, and forgets the addresses of those last seen before
    // `addresses_since`. Throws store::FileError, and then keeps what is new for the next call.
    void sync(Instant addresses_since);

    const std::vector<store::Visitor>& all() const { return all_; }
    // The ID of whoever had this number since the start. Empty when that is not known.
    std::string person_numbered(PlayerId player) const;
    bool has_unsaved() const { return !unsaved_.empty(); }
    std::uint64_t revision() const { return revision_; }

private:
    void add(const store::Visitor& news);

    store::SharedList<store::Visitor> file_;
    std::vector<store::Visitor> all_;
    std::map<PlayerId, std::string> numbered_;
    std::optional<std::uint64_t> synced_revision_ = file_.revision();
    std::vector<store::Visitor> unsaved_;  // Their counts are what must be added.
    std::uint64_t revision_ = 0;
};

}  // namespace cwo::host

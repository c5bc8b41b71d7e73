#include "wire/secure/datagram.hpp"

#include "wire/bytes.hpp"

namespace cwo::wire {

std::optional<SessionId> claimed_session(std::string_view datagram) {
    if (datagram.size() <= datagram_header_bytes + tag_bytes || datagram.size() > max_datagram_bytes)
        return std::nullopt;
    return SessionId{static_cast<std::uint32_t>(ByteReader(datagram).fixed(4))};
}

void DatagramCipher::seal(std::string& datagram, std::string_view message) {
    std::string header;
    put_fixed(header, static_cast<std::uint32_t>(session_), 4);
    put_fixed(header, sent_, 8);
    datagram = header;
    append_sealed(datagram, keys_.sending, sent_++, header, message);
}

bool DatagramCipher::open(std::string& message, std::string_view datagram) {
    if (claimed_session(datagram) != session_) return false;
    const std::string_view header = datagram.substr(0, datagram_header_bytes);
    const std::uint64_t counter = ByteReader(header.substr(4)).fixed(8);
    const bool newest = counter >= expected_;
    const std::uint64_t age = newest ? 0 : expected_ - 1 - counter;
    if (counter == UINT64_MAX || (!newest && (age >= replay_window || (seen_ >> age & 1U) != 0))) return false;
    if (!open_sealed(message, keys_.receiving, counter, header, datagram.substr(header.size()))) return false;

    if (newest) {
        const std::uint64_t advance = counter + 1 - expected_;
        seen_ = advance < replay_window ? seen_ << advance : 0;
        expected_ = counter + 1;
    }
    seen_ |= std::uint64_t{1} << age;
    ++opened_;
    last_was_newest_ = newest;
    return true;
}

}  // namespace cwo::wire

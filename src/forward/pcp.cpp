#include <algorithm>

#include "forward/big_endian.hpp"
#include "forward/method.hpp"

// A MAP request and its answer are 60 bytes each, and differ only in the first 24:
//
//   request   version, opcode, 0, 0              lifetime   our address (16)
//   answer    version, opcode + 128, 0, result   lifetime   epoch, zeros (12)
//   both      nonce (12)   protocol, 0, 0, 0   our port, outside port   outside address (16)
namespace cwo::forward {
namespace {

class Pcp final : public Method {
public:
    Pcp(Channel& channel, const Route& route, std::uint16_t port, const Nonce& nonce)
        : channel_(channel), route_(route), port_(port), nonce_(nonce) {}

    std::string_view name() const override { return "PCP"; }

    Answer map(Transport transport, std::uint16_t outside_port) override {
        // miniupnpd 2.3 refuses to remove an IPv6 hole that was ever renewed, so each is made afresh. Connections that
        // are open do not depend on it.
        if (!wire::is_ipv4(route_.own) && exchange(transport, 0, 0s) == Answer(Failure::no_answer))
            return Failure::no_answer;
        return exchange(transport, outside_port, wanted_lifetime);
    }
    void unmap(Transport transport, std::uint16_t /*outside_port*/) override { exchange(transport, 0, 0s); }

    // Only a mapping tells it.
    std::optional<wire::IpAddress> outside_address() override { return std::nullopt; }

private:
    static constexpr std::uint8_t version = 2;
    static constexpr std::uint8_t map_opcode = 1;
    static constexpr std::uint8_t answer_bit = 0x80;

    Answer exchange(Transport transport, std::uint16_t outside_port, std::chrono::seconds lifetime) {
        const wire::IpAddress any = wire::is_ipv4(route_.own) ? wire::ipv4(0, 0, 0, 0) : wire::IpAddress{};
        std::string request{version, map_opcode, 0, 0};
        append_number(request, static_cast<std::uint32_t>(lifetime.count()));
        request.append(route_.own.begin(), route_.own.end());
        request.append(nonce_.begin(), nonce_.end());
        request += {static_cast<char>(transport), 0, 0, 0};
        append_number(request, port_);
        append_number(request, outside_port);
        request.append(any.begin(), any.end());

        std::optional<Answer> answer;
        channel_.ask(route_, Channel::mapping_port, request, [&](std::string_view bytes) {
            answer = read(bytes, request);
            return answer.has_value();
        });
        return answer.value_or(Failure::no_answer);
    }

    // Empty for a datagram that does not answer this request.
    static std::optional<Answer> read(std::string_view bytes, std::string_view request) {
        enum Result : std::uint8_t { success = 0, other_version = 1, network_failure = 7, cannot_provide_port = 11 };
        if (bytes.size() < 4) return std::nullopt;
        // A gateway that knows only NAT-PMP says so in the same byte.
        const auto result = number_at<std::uint8_t>(bytes, 3);
        if (result == other_version) return Failure::no_answer;
        if (bytes.size() < request.size() || bytes[0] != version ||
            number_at<std::uint8_t>(bytes, 1) != (answer_bit | map_opcode) ||
            bytes.substr(24, 13) != request.substr(24, 13) || bytes.substr(40, 2) != request.substr(40, 2))
            return std::nullopt;
        if (result == network_failure) return Failure::no_address;
        if (result == cannot_provide_port) return Failure::port_taken;
        if (result != success) return Failure::refused;
        Grant grant{.port = number_at<std::uint16_t>(bytes, 42),
                    .lifetime = std::chrono::seconds(number_at<std::uint32_t>(bytes, 4))};
        std::ranges::copy(bytes.substr(44, grant.address.size()), grant.address.begin());
        return grant;
    }

    Channel& channel_;
    Route route_;
    std::uint16_t port_;
    Nonce nonce_;
};

}  // namespace

std::unique_ptr<Method> pcp(Channel& channel, const Route& route, std::uint16_t port, const Nonce& nonce) {
    return std::make_unique<Pcp>(channel, route, port, nonce);
}

}  // namespace cwo::forward

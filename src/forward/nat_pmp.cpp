#include <algorithm>

#include "forward/big_endian.hpp"
#include "forward/method.hpp"

// Each answer starts with 0, the opcode + 128, a result (2) and the epoch (4).
//
//   opcode         request                                     rest of the answer
//   0, address     0, 0                                        outside address (4)
//   1 UDP, 2 TCP   0, opcode, 0, 0, our port, outside port,    our port, outside port, lifetime (4)
//                  lifetime (4)
namespace cwo::forward {
namespace {

class NatPmp final : public Method {
public:
    NatPmp(Channel& channel, const Route& route, std::uint16_t port) : channel_(channel), route_(route), port_(port) {}

    std::string_view name() const override { return "NAT-PMP"; }

    Answer map(Transport transport, std::uint16_t outside_port) override {
        const Answer address = ask_for_address();
        address_.reset();
        if (std::holds_alternative<Failure>(address)) return address;
        address_ = std::get<Grant>(address).address;
        return ask_for_mapping(transport, outside_port, wanted_lifetime);
    }

    void unmap(Transport transport, std::uint16_t /*outside_port*/) override { ask_for_mapping(transport, 0, 0s); }

    std::optional<wire::IpAddress> outside_address() override { return address_; }

private:
    // `read` is given the rest of a successful answer of `size` bytes, and returns nothing if it is for another port.
    template <typename Read>
    Answer exchange(const std::string& request, std::size_t size, Read read) {
        enum Result : std::uint16_t { success = 0, other_version = 1, network_failure = 3 };
        std::optional<Answer> answer;
        channel_.ask(route_, Channel::mapping_port, request, [&](std::string_view bytes) {
            if (bytes.size() < 8) return false;
            const auto result = number_at<std::uint16_t>(bytes, 2);
            if (result == other_version)
                answer = Failure::no_answer;
            else if (bytes[0] != 0 || number_at<std::uint8_t>(bytes, 1) != request[1] + 128)
                return false;
            else if (result != success)
                answer = result == network_failure ? Failure::no_address : Failure::refused;
            else if (bytes.size() >= size)
                answer = read(bytes.substr(8, size - 8));
            return answer.has_value();
        });
        return answer.value_or(Failure::no_answer);
    }

    Answer ask_for_address() {
        return exchange({0, 0}, 12, [](std::string_view rest) -> Answer {
            Grant grant{.address = wire::ipv4(0, 0, 0, 0)};
            std::ranges::copy(rest, grant.address.end() - 4);
            return grant;
        });
    }

    Answer ask_for_mapping(Transport transport, std::uint16_t outside_port, std::chrono::seconds lifetime) {
        std::string request{0, transport == Transport::udp ? '\1' : '\2', 0, 0};
        append_number(request, port_);
        append_number(request, outside_port);
        append_number(request, static_cast<std::uint32_t>(lifetime.count()));
        return exchange(request, 16, [&](std::string_view rest) -> std::optional<Answer> {
            if (number_at<std::uint16_t>(rest, 0) != port_) return std::nullopt;
            return Grant{address_.value_or(wire::IpAddress{}), number_at<std::uint16_t>(rest, 2),
                         std::chrono::seconds(number_at<std::uint32_t>(rest, 4))};
        });
    }

    Channel& channel_;
    Route route_;
    std::uint16_t port_;
    std::optional<wire::IpAddress> address_;
};

}  // namespace

std::unique_ptr<Method> nat_pmp(Channel& channel, const Route& route, std::uint16_t port) {
    return std::make_unique<NatPmp>(channel, route, port);
}

}  // namespace cwo::forward

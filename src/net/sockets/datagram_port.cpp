#include "net/sockets/datagram_port.hpp"

#include <cstring>

namespace cwo::net {
namespace {

relay::Endpoint to_relay_endpoint(const udp::endpoint& endpoint) {
    const asio::ip::address address = endpoint.address();
    const auto v6 = address.is_v6() ? address.to_v6() : asio::ip::make_address_v6(asio::ip::v4_mapped, address.to_v4());
    return {v6.to_bytes(), endpoint.port(), static_cast<std::uint32_t>(v6.scope_id())};
}

udp::endpoint to_socket_endpoint(const relay::Endpoint& endpoint, bool v6) {
    const asio::ip::address_v6 address(endpoint.address, endpoint.scope);
    return {v6 ? address : unmapped(address), endpoint.port};
}

#ifdef __linux__

struct alignas(cmsghdr) ControlBuffer {
    std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> bytes;
};

void read_local_address(msghdr& message, relay::Endpoint& endpoint) {
    const cmsghdr* control = CMSG_FIRSTHDR(&message);
    if (control == nullptr) return;
    if (control->cmsg_level == IPPROTO_IPV6)
        std::memcpy(endpoint.local_address.data(), CMSG_DATA(control) + offsetof(in6_pktinfo, ipi6_addr),
                    sizeof(in6_addr));
    else
        std::memcpy(endpoint.local_address.data(), CMSG_DATA(control) + offsetof(in_pktinfo, ipi_spec_dst),
                    sizeof(in_addr));
}

void write_local_address(msghdr& message, const relay::Endpoint& endpoint, bool v6) {
    cmsghdr* control = CMSG_FIRSTHDR(&message);
    const std::size_t size = v6 ? sizeof(in6_pktinfo) : sizeof(in_pktinfo);
    control->cmsg_level = v6 ? int{IPPROTO_IPV6} : int{IPPROTO_IP};
    control->cmsg_type = v6 ? IPV6_PKTINFO : IP_PKTINFO;
    control->cmsg_len = CMSG_LEN(size);
    message.msg_controllen = CMSG_SPACE(size);
    if (v6)
        std::memcpy(CMSG_DATA(control) + offsetof(in6_pktinfo, ipi6_addr), endpoint.local_address.data(),
                    sizeof(in6_addr));
    else
        std::memcpy(CMSG_DATA(control) + offsetof(in_pktinfo, ipi_spec_dst), endpoint.local_address.data(),
                    sizeof(in_addr));
}

msghdr describe_message(udp::endpoint& peer, std::size_t peer_size, iovec& data, ControlBuffer& control) {
    return {.msg_name = peer.data(),
            .msg_namelen = static_cast<socklen_t>(peer_size),
            .msg_iov = &data,
            .msg_iovlen = 1,
            .msg_control = control.bytes.data(),
            .msg_controllen = control.bytes.size()};
}

#endif

}  // namespace

DatagramPort::DatagramPort(udp::socket socket)
    : socket_(std::move(socket)), v6_(socket_.local_endpoint().address().is_v6()) {
#ifdef __linux__
    const int on = 1;
    ::setsockopt(socket_.native_handle(), v6_ ? int{IPPROTO_IPV6} : int{IPPROTO_IP},
                 v6_ ? IPV6_RECVPKTINFO : IP_PKTINFO, &on, sizeof on);
#endif
}

#ifdef __linux__

std::span<const DatagramPort::Received> DatagramPort::receive() {
    std::array<mmsghdr, batch> messages;
    std::array<udp::endpoint, batch> peers;
    std::array<iovec, batch> data;
    std::array<ControlBuffer, batch> controls;
    for (std::size_t index = 0; index < batch; ++index) {
        data[index] = {buffers_[index].data(), buffers_[index].size()};
        messages[index].msg_hdr = describe_message(peers[index], peers[index].capacity(), data[index], controls[index]);
    }
    const auto count = static_cast<std::size_t>(
        std::max(::recvmmsg(socket_.native_handle(), messages.data(), batch, MSG_DONTWAIT, nullptr), 0));
    for (std::size_t index = 0; index < count; ++index) {
        received_[index] = {to_relay_endpoint(peers[index]), {buffers_[index].data(), messages[index].msg_len}};
        read_local_address(messages[index].msg_hdr, received_[index].from);
    }
    return {received_.data(), count};
}

void DatagramPort::send(const relay::Endpoint& to, std::string_view datagram) {
    udp::endpoint peer = to_socket_endpoint(to, v6_);
    iovec data{const_cast<char*>(datagram.data()), datagram.size()};
    ControlBuffer control{};
    msghdr message = describe_message(peer, peer.size(), data, control);
    write_local_address(message, to, v6_);
    ::sendmsg(socket_.native_handle(), &message, MSG_DONTWAIT);
}

#else

std::span<const DatagramPort::Received> DatagramPort::receive() {
    std::size_t count = 0;
    for (auto& buffer : buffers_) {
        udp::endpoint peer;
        ErrorCode error;
        const std::size_t size = socket_.receive_from(asio::buffer(buffer), peer, 0, error);
        if (error == asio::error::would_block) break;
        // Windows reports an oversize datagram, and a client's closed port, as errors here.
        if (!error) received_[count++] = {to_relay_endpoint(peer), {buffer.data(), size}};
    }
    return {received_.data(), count};
}

void DatagramPort::send(const relay::Endpoint& to, std::string_view datagram) {
    ErrorCode ignored;
    socket_.send_to(asio::buffer(datagram), to_socket_endpoint(to, v6_), 0, ignored);
}

#endif

}  // namespace cwo::net

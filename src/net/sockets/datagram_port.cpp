#include "net/sockets/datagram_port.hpp"

#include <boost/asio/ip/v6_only.hpp>

#include <cstring>
#include <stdexcept>
#include <utility>

#include "net/exclusive.hpp"

namespace cwo::net {
namespace {

relay::Endpoint to_relay_endpoint(const udp::endpoint& endpoint) {
    const auto v6 = as_ipv6(endpoint.address());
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

// What one call of recvmmsg or sendmmsg points to.
struct Batch {
    std::array<mmsghdr, DatagramPort::batch> headers;
    std::array<udp::endpoint, DatagramPort::batch> peers;
    std::array<iovec, DatagramPort::batch> data;
    std::array<ControlBuffer, DatagramPort::batch> controls;

    msghdr& describe(std::size_t index, std::size_t peer_size, std::span<char> bytes) {
        data[index] = {bytes.data(), bytes.size()};
        controls[index] = {};
        return headers[index].msg_hdr = {.msg_name = peers[index].data(),
                                         .msg_namelen = static_cast<socklen_t>(peer_size),
                                         .msg_iov = &data[index],
                                         .msg_iovlen = 1,
                                         .msg_control = controls[index].bytes.data(),
                                         .msg_controllen = controls[index].bytes.size()};
    }
};

#else

// A dual-stack socket may report an address in both forms.
struct alignas(WSACMSGHDR) ControlBuffer {
    std::array<char, 2 * (sizeof(WSACMSGHDR) + sizeof(IN6_PKTINFO) + alignof(WSACMSGHDR))> bytes;
};

void read_local_address(std::string_view controls, relay::Endpoint& endpoint) {
    for (WSACMSGHDR head{}; controls.size() >= sizeof head;) {
        std::memcpy(&head, controls.data(), sizeof head);
        if (head.cmsg_len < sizeof head || head.cmsg_len > controls.size()) return;
        const std::string_view data = controls.substr(sizeof head, head.cmsg_len - sizeof head);
        // Each of the two structures starts with the address.
        if (head.cmsg_level == IPPROTO_IP && head.cmsg_type == IP_PKTINFO && data.size() >= sizeof(IN_PKTINFO)) {
            endpoint.local_address = wire::ipv4(0, 0, 0, 0);
            std::memcpy(&endpoint.local_address[12], data.data(), sizeof(IN_ADDR));
        } else if (head.cmsg_level == IPPROTO_IPV6 && head.cmsg_type == IPV6_PKTINFO &&
                   data.size() >= sizeof(IN6_PKTINFO)) {
            std::memcpy(endpoint.local_address.data(), data.data(), sizeof(IN6_ADDR));
        }
        controls.remove_prefix(std::min<std::size_t>(controls.size(), WSA_CMSGHDR_ALIGN(head.cmsg_len)));
    }
}

// Returns how much of `control` it used. An IPv4 address has the IPv4 form on a dual-stack socket too.
ULONG write_local_address(ControlBuffer& control, const wire::IpAddress& local) {
    const bool v4 = wire::is_ipv4(local);
    const std::size_t size = sizeof(WSACMSGHDR) + (v4 ? sizeof(IN_PKTINFO) : sizeof(IN6_PKTINFO));
    const WSACMSGHDR head =
        v4 ? WSACMSGHDR{size, IPPROTO_IP, IP_PKTINFO} : WSACMSGHDR{size, IPPROTO_IPV6, IPV6_PKTINFO};
    std::memcpy(control.bytes.data(), &head, sizeof head);
    std::memcpy(&control.bytes[sizeof head], &local[v4 ? 12 : 0], v4 ? sizeof(IN_ADDR) : sizeof(IN6_ADDR));
    return static_cast<ULONG>(WSA_CMSGHDR_ALIGN(size));
}

#endif

}  // namespace

DatagramPort::DatagramPort(udp::socket socket)
    : socket_(std::move(socket)), v6_(socket_.local_endpoint().address().is_v6()) {
#ifdef __linux__
    const int on = 1;
    ::setsockopt(socket_.native_handle(), v6_ ? int{IPPROTO_IPV6} : int{IPPROTO_IP},
                 v6_ ? IPV6_RECVPKTINFO : IP_PKTINFO, &on, sizeof on);
#else
    const SOCKET handle = socket_.native_handle();
    const DWORD on = 1;
    ::setsockopt(handle, IPPROTO_IP, IP_PKTINFO, reinterpret_cast<const char*>(&on), sizeof on);
    if (v6_) ::setsockopt(handle, IPPROTO_IPV6, IPV6_PKTINFO, reinterpret_cast<const char*>(&on), sizeof on);
    GUID wanted = WSAID_WSARECVMSG;
    DWORD size = 0;
    if (WSAIoctl(handle, SIO_GET_EXTENSION_FUNCTION_POINTER, &wanted, sizeof wanted,
                 static_cast<void*>(&receive_message_), sizeof receive_message_, &size, nullptr, nullptr) != 0)
        throw std::runtime_error("Cannot listen for UDP: this system's sockets have no WSARecvMsg.");
    needs_address_sockets_ = socket_.local_endpoint().address().is_unspecified() &&
                             GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
#endif
}

void DatagramPort::watch(std::function<void()> readable) {
    readable_ = std::move(readable);
    await(socket_, readable_);
}

void DatagramPort::await(udp::socket& socket, std::function<void()> readable) {
    socket.async_wait(udp::socket::wait_read,
                      [this, &socket, tell = std::move(readable)](const ErrorCode& /*any*/) mutable {
                          if (!socket.is_open()) return;
                          ready_ = &socket;
                          tell();
                          await(socket, std::move(tell));
                      });
}

void DatagramPort::close() {
    ErrorCode ignored;
    socket_.close(ignored);
#ifdef _WIN32
    for (auto& [address, socket] : address_sockets_) socket.close(ignored);
#endif
    readable_ = nullptr;
}

#ifdef __linux__

std::span<const DatagramPort::Received> DatagramPort::receive() {
    Batch messages;
    for (std::size_t index = 0; index < batch; ++index)
        messages.describe(index, messages.peers[index].capacity(), buffers_[index]);
    const auto count = static_cast<std::size_t>(
        std::max(::recvmmsg(socket_.native_handle(), messages.headers.data(), batch, MSG_DONTWAIT, nullptr), 0));
    for (std::size_t index = 0; index < count; ++index) {
        mmsghdr& header = messages.headers[index];
        received_[index] = {to_relay_endpoint(messages.peers[index]), {buffers_[index].data(), header.msg_len}};
        read_local_address(header.msg_hdr, received_[index].from);
    }
    return {received_.data(), count};
}

void DatagramPort::send(const relay::Endpoint& to, std::string_view datagram) {
    Unsent& unsent = unsent_[unsent_count_];
    unsent.to = to;
    unsent.bytes = datagram;
    if (++unsent_count_ == batch) flush();
}

void DatagramPort::flush() {
    const std::size_t count = std::exchange(unsent_count_, 0);
    if (count == 0) return;
    Batch messages;
    for (std::size_t index = 0; index < count; ++index) {
        auto& [to, bytes] = unsent_[index];
        messages.peers[index] = to_socket_endpoint(to, v6_);
        write_local_address(messages.describe(index, messages.peers[index].size(), bytes), to, v6_);
    }
    // The system stops at the first that fails, which must not cost the other clients theirs.
    for (std::size_t done = 0; done < count;) {
        const int sent = ::sendmmsg(socket_.native_handle(), &messages.headers[done],
                                    static_cast<unsigned>(count - done), MSG_DONTWAIT);
        done += static_cast<std::size_t>(std::max(sent, 1));
    }
}

#else

std::span<const DatagramPort::Received> DatagramPort::receive() {
    std::size_t count = 0;
    for (auto& buffer : buffers_) {
        udp::endpoint peer;
        WSABUF data{static_cast<ULONG>(buffer.size()), buffer.data()};
        ControlBuffer control{};
        WSAMSG message{peer.data(),
                       static_cast<INT>(peer.capacity()),
                       &data,
                       1,
                       {static_cast<ULONG>(control.bytes.size()), control.bytes.data()},
                       0};
        DWORD size = 0;
        if (receive_message_(ready_->native_handle(), &message, &size, nullptr, nullptr) != 0) {
            if (WSAGetLastError() == WSAEWOULDBLOCK) break;
            continue;  // Windows reports an oversize datagram, and a client's closed port, as errors here.
        }
        received_[count] = {to_relay_endpoint(peer), {buffer.data(), size}};
        relay::Endpoint& from = received_[count++].from;
        read_local_address({control.bytes.data(), message.Control.len}, from);
        for (const auto& [address, socket] : address_sockets_)
            if (&socket == ready_) from.local_address = address;
    }
    return {received_.data(), count};
}

// Null when there can be none. It is an IPv6 socket, since Wine binds an IPv4 one to the adapter and not the address.
udp::socket* DatagramPort::socket_at(const wire::IpAddress& local) {
    if (!address_sockets_.contains(local) && address_sockets_.size() < max_address_sockets && readable_) {
        udp::socket& added = address_sockets_.try_emplace(local, socket_.get_executor()).first->second;
        ErrorCode error;
        ErrorCode ignored;
        added.open(udp::v6(), ignored);
        added.set_option(asio::ip::v6_only(false), ignored);
        added.non_blocking(true, ignored);
        // The port is shared for just as long as the binding takes, which an exclusive socket would refuse.
        keep_port_exclusive(socket_, false);
        for (udp::socket* each : {&socket_, &added}) each->set_option(udp::socket::reuse_address(true), ignored);
        added.bind({asio::ip::address_v6(local), socket_.local_endpoint().port()}, error);
        for (udp::socket* each : {&socket_, &added}) each->set_option(udp::socket::reuse_address(false), ignored);
        keep_port_exclusive(socket_);
        if (error)
            added.close(ignored);
        else
            await(added, readable_);
    }
    const auto found = address_sockets_.find(local);
    return found != address_sockets_.end() && found->second.is_open() ? &found->second : nullptr;
}

void DatagramPort::send(const relay::Endpoint& to, std::string_view datagram) {
    ErrorCode ignored;
    const bool knows_address = to.local_address != wire::IpAddress{};
    if (udp::socket* exact = knows_address && needs_address_sockets_ ? socket_at(to.local_address) : nullptr) {
        exact->send_to(asio::buffer(datagram), to_socket_endpoint(to, true), 0, ignored);
        return;
    }
    udp::endpoint peer = to_socket_endpoint(to, v6_);
    WSABUF data{static_cast<ULONG>(datagram.size()), const_cast<char*>(datagram.data())};
    ControlBuffer control{};
    WSAMSG message{peer.data(), static_cast<INT>(peer.size()), &data, 1, {}, 0};
    if (knows_address) message.Control = {write_local_address(control, to.local_address), control.bytes.data()};
    DWORD sent = 0;
    // Some systems refuse the address, and their own choice is then better than silence.
    if (WSASendMsg(socket_.native_handle(), &message, 0, &sent, nullptr, nullptr) != 0 &&
        WSAGetLastError() != WSAEWOULDBLOCK)
        socket_.send_to(asio::buffer(datagram), peer, 0, ignored);
}

// Windows has no call that sends to several addresses, so nothing waits.
void DatagramPort::flush() {}

#endif

}  // namespace cwo::net

"""A loopback port that passes TCP and UDP on to a server through one of motion.py's links."""
import asyncio
import contextlib
import random
import socket
from collections.abc import AsyncIterator

import motion

HOST = "127.0.0.1"
RESEND_INTERVAL = 0.1  # As in motion.py's stream: a lost segment costs a round trip and this.
Address = tuple[str, int]


def bind_free_port() -> tuple[socket.socket, socket.socket]:
    """A TCP and a UDP socket on the same number."""
    while True:
        stream, datagrams = socket.socket(), socket.socket(type=socket.SOCK_DGRAM)
        stream.bind((HOST, 0))
        try:
            datagrams.bind(stream.getsockname())
            return stream, datagrams
        except OSError:
            stream.close()
            datagrams.close()


class FaultyLink:
    """Each direction of each client's traffic is delayed and lost on its own."""

    def __init__(self, link: str, seed: int, server_port: int) -> None:
        self.delay, self.jitter, self.loss = motion.LINKS[link]
        self.random = random.Random(seed)
        self.server = (HOST, server_port)
        self.loop = asyncio.get_running_loop()
        self.upstream: dict[Address, socket.socket] = {}
        self.lateness: list[float] = []  # Of each datagram passed on, in seconds: how busy this machine was.

    @contextlib.asynccontextmanager
    async def listening(self) -> AsyncIterator[int]:
        stream, front = bind_free_port()
        front.setblocking(False)
        self.loop.add_reader(front, self.from_client, front)
        try:
            async with await asyncio.start_server(self.serve_stream, sock=stream):
                yield front.getsockname()[1]
        finally:
            for each in [front, *self.upstream.values()]:
                self.loop.remove_reader(each)
                each.close()

    def cross(self) -> tuple[float, bool]:
        """When a packet sent now arrives, and whether it is lost instead."""
        due = self.loop.time() + self.delay + self.random.uniform(-self.jitter, self.jitter)
        return due, self.random.random() < self.loss

    def from_client(self, front: socket.socket) -> None:
        data, client = front.recvfrom(65536)
        if client not in self.upstream:
            back = self.upstream[client] = socket.socket(type=socket.SOCK_DGRAM)
            back.bind((HOST, 0))
            back.setblocking(False)
            self.loop.add_reader(back, lambda: self.pass_datagram(back.recv(65536), front, client))
        self.pass_datagram(data, self.upstream[client], self.server)

    def pass_datagram(self, data: bytes, out: socket.socket, to: Address) -> None:
        def send() -> None:
            self.lateness.append(self.loop.time() - due)
            with contextlib.suppress(OSError):  # The run has ended.
                out.sendto(data, to)

        due, lost = self.cross()
        if not lost:
            self.loop.call_at(due, send)

    async def serve_stream(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with contextlib.closing(to_client), contextlib.suppress(OSError, asyncio.CancelledError):
            to_client.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            from_server, to_server = await asyncio.open_connection(*self.server)
            with contextlib.closing(to_server):
                await asyncio.gather(self.pass_stream(from_client, to_server), self.pass_stream(from_server, to_client))

    async def pass_stream(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        """In order, so that a lost segment holds back whatever follows it."""

        def write(data: bytes) -> None:
            if not sink.is_closing():
                sink.write(data)

        last = 0.0
        with contextlib.suppress(OSError):
            while data := await source.read(65536):
                due, lost = self.cross()
                last = max(last + 1e-6, due + (2 * self.delay + RESEND_INTERVAL if lost else 0))
                self.loop.call_at(last, write, data)
        await asyncio.sleep(max(0.0, last - self.loop.time()) + 0.001)
        sink.close()

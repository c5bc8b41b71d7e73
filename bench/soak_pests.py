"""The soak's badly behaved clients. Each comes back whenever the server puts it out."""

import asyncio
import contextlib
import json
import random
import socket
import struct
from collections.abc import Awaitable, Callable

HOST = "127.0.0.1"
CELL = "000A36EA"  # The witnesses' own, where a pest can do most harm.
UPGRADE = b'{"type":"upgrade","version":1}\n'

Pest = Callable[[socket.socket], Awaitable[None]]


def transform(x: float = 0, y: float = 0, **fields: object) -> bytes:
    packet = {"type": "transform", "x": x, "y": y, "z": 0, "angleZ": 0, "cellId": CELL, **fields}
    return json.dumps(packet).encode() + b"\n"


async def send(stream: socket.socket, data: bytes, pause: float = 0) -> None:
    await asyncio.get_running_loop().sock_sendall(stream, data)
    await asyncio.sleep(pause)


def discard_input(stream: socket.socket) -> None:
    with contextlib.suppress(BlockingIOError):
        if not stream.recv(1 << 20):
            raise ConnectionError("the server has closed")


def flood_with(data: bytes) -> Pest:
    async def flood(stream: socket.socket) -> None:
        while True:
            await send(stream, data)
            discard_input(stream)

    return flood


async def change_clothes(stream: socket.socket) -> None:
    """Stays just inside the packet limit, with a teleport and 5 kB of new gear in every packet."""
    mods = [{"mod": "148337"}] * 16
    outfits = [[{"slot": f"s{slot}", "formId": form, "mods": mods} for slot in range(16)] for form in ("4822", "4823")]
    lines = [transform(x=x, movementType="teleport", equippedItems=outfit) for x, outfit in enumerate(outfits)]
    while True:
        for line in lines:
            await send(stream, line, 0.01)
            discard_input(stream)


async def never_read(stream: socket.socket) -> None:
    while True:
        await send(stream, transform(x=random.random()), 1)


async def drip_lines(stream: socket.socket) -> None:
    while True:
        for byte in transform(x=random.random()):
            await send(stream, bytes([byte]), 0.05)
            discard_input(stream)


async def drip_handshake(stream: socket.socket) -> None:
    await send(stream, UPGRADE + b"\xff\xff")
    while True:
        await send(stream, b"x", 0.2)
        discard_input(stream)


async def reset_at_once(stream: socket.socket) -> None:
    stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    await send(stream, transform()[:20])


async def forge_datagrams(stream: socket.socket) -> None:
    with socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        for _ in range(500):
            datagrams.sendto(random.randbytes(random.randrange(1400)), stream.getpeername())


PESTS: list[Pest] = [
    flood_with(transform() * 500),
    flood_with(b'{"type":[[[[\n' * 2000),
    flood_with(b"x" * 30000),
    change_clothes,
    forge_datagrams,
    *[never_read, drip_lines, drip_handshake, reset_at_once] * 4,
]


async def keep_coming_back(pest: Pest, port: int) -> None:
    while True:
        await asyncio.sleep(random.uniform(0.5, 1.5))
        with socket.socket() as stream, contextlib.suppress(OSError):
            stream.setblocking(False)
            stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await asyncio.get_running_loop().sock_connect(stream, (HOST, port))
            await pest(stream)


def pester(port: int, seconds: float) -> None:
    async def run() -> None:
        tasks = [asyncio.create_task(keep_coming_back(pest, port)) for pest in PESTS]
        failed, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
        for task in failed:
            task.result()

    asyncio.run(run())

"""The honest players whom the soak measures: a walker, and a reader of each kind who watches them."""

import json
import math
import re
import socket
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from soak_pests import HOST, transform

RADIUS = 500
TURN_RATE = 0.4  # Radians a second: the walker's place on the circle tells the time.
DEPARTURE = re.compile(rb'"type":"disconnect","playerId":(\d+)')


@dataclass
class Series:
    """Delays in milliseconds, each with the Unix time at which it began."""

    samples: list[tuple[float, float]] = field(default_factory=list)

    def add(self, began: float, ended: float) -> None:
        self.samples.append((began, (ended - began) * 1000))

    def percentile(self, share: float, spans: list[tuple[float, float]]) -> float:
        delays = sorted(delay for began, delay in self.samples if any(start <= began < end for start, end in spans))
        return delays[int(share * (len(delays) - 1))] if delays else math.nan


class Witnesses:
    def __init__(self, port: int) -> None:
        self.walker, self.reader = (socket.create_connection((HOST, port)) for _ in range(2))
        self.walker.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.mark = b'"playerId":%d,' % json.loads(self.walker.makefile("rb").readline())["playerId"]
        self.walking = True
        self.sent: list[float] = []
        self.packet_delay = Series()
        self.proxy_lag = Series()
        self.hidden_frames = 0
        self.departures: list[int] = []
        for job in (self._walk, self._read, self._discard):
            threading.Thread(target=job, daemon=True).start()

    def received(self) -> list[float]:
        return [began for began, _ in self.packet_delay.samples]

    def watch(self, frames: Iterable[bytes]) -> None:
        """Takes the output of `cwo watch --frames`."""
        for frame in (json.loads(line) for line in frames if self.mark in line and self.walking):
            if frame["visible"]:
                behind = math.remainder(frame["time"] * TURN_RATE - math.atan2(frame["y"], frame["x"]), math.tau)
                self.proxy_lag.add(frame["time"] - behind / TURN_RATE, frame["time"])
            elif self.proxy_lag.samples:
                self.hidden_frames += 1

    def _walk(self) -> None:
        while self.walking:
            now = time.time()
            angle = now * TURN_RATE
            self.sent.append(now)
            self.walker.sendall(transform(RADIUS * math.cos(angle), RADIUS * math.sin(angle), clientTime=now))
            time.sleep(0.05)

    def _discard(self) -> None:
        while self.walker.recv(1 << 20):
            time.sleep(0.02)

    def _read(self) -> None:
        rest = b""
        while block := self.reader.recv(1 << 18):
            now = time.time()
            lines, _, rest = (rest + block).rpartition(b"\n")
            self.departures += map(int, DEPARTURE.findall(lines))
            for stamp in re.findall(self.mark + rb'[^\n]*?"clientTime":([\d.]+)', lines):
                self.packet_delay.add(float(stamp), now)

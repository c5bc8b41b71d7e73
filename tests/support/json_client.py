"""A client of the JSON protocol, written from docs/protocol.md."""

import json
import socket

PATIENCE = 60
SANCTUARY = {"cellId": "0000DD60", "worldspaceId": "0000003C", "x": -79048.0, "y": 89587.0, "z": 7846.0}


def transform(**fields):
    return {"type": "transform", "x": 0.0, "y": 0.0, "z": 0.0, "angleZ": 0.0, "cellId": "000A36EA", **fields}


def chat(text, **fields):
    return {"type": "event", "channel": "chat", "data": {"text": text}, **fields}


class JsonClient:
    def __init__(self, port, host="127.0.0.1"):
        self.socket = socket.create_connection((host, port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = self.socket.makefile("rb")
        self.welcome_line = self.lines.readline()
        self.welcome = json.loads(self.welcome_line)
        self.id = self.welcome.get("playerId")

    def send(self, packet):
        self.socket.sendall(packet if isinstance(packet, bytes) else json.dumps(packet).encode() + b"\n")

    def read(self):
        """The next packet, or None once the server has closed."""
        line = self.lines.readline()
        return json.loads(line) if line else None

    def expect(self, kind="transform", where=lambda packet: True, **fields):
        """Passes over packets until one of that type has those fields."""
        while (packet := self.read()) is not None:
            if packet["type"] == kind and all(packet.get(k) == v for k, v in fields.items()) and where(packet):
                return packet
        raise AssertionError(f"the server closed before a {kind} with {fields}")

    def close(self):
        self.lines.close()
        self.socket.close()

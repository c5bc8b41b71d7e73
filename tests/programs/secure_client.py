"""A client of the secure link that shares no code with ours: it follows docs/secure-link.md, on dissononce."""

import base64
import hashlib
import json
import math
import socket
import struct

from argon2.low_level import Type, hash_secret_raw
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.hash.blake2b import Blake2bHash
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState
from support.json_client import PATIENCE, JsonClient

HELLO, ACCEPT, STATE, POSES, JSON_LINE, PING, PONG, CHALLENGE, ECHO = range(1, 10)
SHORT_POSE = (("long", 1), ("has_velocity", 1), ("stance", 6), ("time", 16), ("jump", 4), ("heading", 12))
SHORT_POSE += (("pitch", 8), ("x", 23), ("y", 23), ("z", 20), ("vx", 10), ("vy", 10), ("vz", 10))


def varint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def read_varint(data):
    length = next(index for index, byte in enumerate(data) if byte < 128) + 1
    return sum((byte & 127) << 7 * index for index, byte in enumerate(data[:length])), data[length:]


def pack_pose(microseconds, x, heading=0.0, jump=1):
    fields = {"has_velocity": 1, "time": microseconds // 250, "jump": jump, "x": round(x * 16)}
    fields["heading"] = round(heading / math.tau * 4096)
    bits = 0
    for name, width in reversed(SHORT_POSE):
        bits = bits << width | fields.get(name, 0) % 2**width
    return bits.to_bytes(18, "little")


def pose_x(pose):
    bits = int.from_bytes(pose, "little") >> 48 & 2**23 - 1
    return (bits - (bits >> 22 << 23)) / 16


class NoiseStream:
    """Either end of the stream, from the first byte after the `upgraded` line."""

    def __init__(self, stream, reader, initiator, prologue):
        self.stream, self.reader, self.unread = stream, reader, b""
        self.keys = X25519DH().generate_keypair()
        symmetric = SymmetricState(CipherState(ChaChaPolyCipher()), Blake2bHash())
        handshake = HandshakeState(symmetric, X25519DH())
        handshake.initialize(XXHandshakePattern(), initiator, prologue, s=self.keys)
        for turn in range(3):
            if (turn % 2 == 0) == initiator:
                message = bytearray()
                ciphers = handshake.write_message(b"", message)
                self.write_frame(bytes(message))
            else:
                ciphers = handshake.read_message(self.read_frame(), bytearray())
        self.sending, self.receiving = ciphers if initiator else ciphers[::-1]
        self.hash, self.peer = symmetric.get_handshake_hash(), handshake.rs.data

    def write_frame(self, frame):
        self.stream.sendall(struct.pack(">H", len(frame)) + frame)

    def read_frame(self):
        return self.reader.read(struct.unpack(">H", self.reader.read(2))[0])

    def send(self, kind, body):
        self.write_frame(self.sending.encrypt_with_ad(b"", varint(1 + len(body)) + bytes([kind]) + body))

    def expect(self, *kinds):
        while True:
            self.unread = self.unread or self.receiving.decrypt_with_ad(b"", self.read_frame())
            length, rest = read_varint(self.unread)
            message, self.unread = rest[:length], rest[length:]
            if message[0] in kinds:
                return message[0], message[1:]


def password_proof(password, server_key, handshake_hash):
    salt = hashlib.blake2b(server_key, digest_size=16).digest()
    key = hash_secret_raw(password.encode(), salt, 2, 64 * 1024, 1, 32, Type.ID)
    return hashlib.blake2b(handshake_hash, key=key, digest_size=32).digest()


def key_text(key):
    return base64.urlsafe_b64encode(key).decode().rstrip("=")


class SecureClient:
    def __init__(self, port, password=""):
        self.plain = JsonClient(port)
        request = b'{"type": "upgrade", "version": 1}\r\n'
        self.plain.send(request)
        answer = next(line for line in self.plain.lines if json.loads(line)["type"] == "upgraded")
        self.noise = NoiseStream(self.plain.socket, self.plain.lines, True, self.plain.welcome_line + request + answer)
        proof = password_proof(password, self.noise.peer, self.noise.hash) if password else b""
        self.noise.send(HELLO, varint(0) + varint(len(proof)) + proof)
        self.datagrams = socket.socket(type=socket.SOCK_DGRAM)
        self.datagrams.settimeout(PATIENCE)
        self.datagrams.connect(("127.0.0.1", port))
        self.counter = 0
        kind, body = self.noise.expect(ACCEPT, JSON_LINE)
        self.refusal = json.loads(body) if kind == JSON_LINE else None
        if kind == ACCEPT:
            self.id, rest = read_varint(body)
            self.session, self.own_key, self.server_key = rest[:4], rest[4:36], rest[36:68]

    def send_state(self, microseconds, x, cell, name):
        head = varint(0) * 3 + varint(microseconds) + varint(0) + pack_pose(microseconds, x)
        place = varint(cell) + varint(1) + varint(0) + varint(0)
        self.noise.send(STATE, head + place + varint(1) + varint(len(name)) + name + varint(0) * 3)

    def send_datagram(self, kind, body):
        header = self.session + struct.pack("<Q", self.counter)
        self.counter += 1
        sealed = ChaCha20Poly1305(self.own_key).encrypt(bytes(4) + header[4:], bytes([kind]) + body, header)
        self.datagrams.send(header + sealed)

    def read_datagram(self):
        datagram = self.datagrams.recv(2000)
        message = ChaCha20Poly1305(self.server_key).decrypt(bytes(4) + datagram[4:12], datagram[12:], datagram[:12])
        return message[0], message[1:]

    def close(self):
        self.plain.close()
        self.datagrams.close()

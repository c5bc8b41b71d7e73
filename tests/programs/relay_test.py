"""The JSON contract of `cwo serve`, over real TCP."""

import json
import signal
import socket
import time
from pathlib import Path

from support.json_client import transform
from support.processes import SOURCE_DIR, ProcessTest

DEFAULTS = {"movementType": "normal", "movementSpeed": 0, "animationGraphSpeed": -1, "worldspaceId": ""}


def without_defaults(packet):
    return {key: value for key, value in packet.items() if value is not False and value != DEFAULTS.get(key)}


class Relay(ProcessTest):
    def test_sample_session_is_relayed_whole_in_order_and_a_late_joiner_gets_it_merged(self):
        server = self.serve()
        sender, receiver = self.connect(server), self.connect(server)
        self.assertEqual((sender.id, receiver.id), (1, 2))
        lines = Path(SOURCE_DIR, "samples/session.jsonl").read_bytes()
        sender.send(lines.replace(b"\n", b"\r\n"))
        rows = [json.loads(line) for line in lines.splitlines()]
        for row in rows:
            got = receiver.read()
            self.assertAlmostEqual(got.pop("serverTime"), time.time(), delta=60)
            self.assertEqual(without_defaults(got), without_defaults({**row, "playerId": 1}))

        snapshot = self.connect(server).read()
        self.assertEqual(snapshot["x"], rows[-1]["x"])
        self.assertEqual(snapshot["equippedItems"], rows[-2]["equippedItems"])
        self.assertEqual(snapshot["appearance"], rows[-2]["appearance"])
        sender.close()
        self.assertEqual(receiver.expect("disconnect")["playerId"], 1)

    def test_ipv6_socket_takes_ipv4_clients_too(self):
        server = self.serve("--bind", "::ffff:127.0.0.1")
        old, new = self.connect(server), self.connect(server, host="::ffff:127.0.0.1")
        old.send(transform(x=4))
        self.assertEqual(new.expect()["x"], 4)

    def test_refusal_reaches_a_client_that_is_still_sending(self):
        server = self.serve()
        for junk, code in ((b"x" * 500_000, "line_too_long"), (b'{"type":"keepAlive"}\n' * 20_000, "rate_limit")):
            client = self.connect(server)
            client.send(junk)
            self.assertEqual(client.expect("error")["code"], code)
            self.assertIsNone(client.read())

    def test_reader_who_stalls_holds_nobody_up_and_then_skips_to_the_present(self):
        server = self.serve()
        stalled, quick = self.connect(server), self.connect(server)
        stalled.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        talker, leaver = self.connect(server), self.connect(server)
        mods = [{"mod": "00000002", "index": 1, "rank": 1}] * 32
        bulk = [{"slot": f"slot{slot}", "formId": "00000001", "mods": mods} for slot in range(32)]
        for step in range(100):
            talker.send(transform(x=step, equippedItems=bulk))
            quick.expect(x=step)
        leaver.close()
        talker.send(transform(x=100, equippedItems=[]))
        talker.send(transform(x=101))
        quick.expect(x=101)
        quick.send(transform())

        packets = [stalled.read()]
        while packets[-1].get("x") != 101:
            packets.append(stalled.read())
        self.assertLess(len(packets), 50)
        self.assertEqual(packets[-1]["equippedItems"], [])
        if not any(packet["type"] == "disconnect" for packet in packets):
            stalled.expect("disconnect", playerId=leaver.id)

    def test_port_in_use_gets_one_line_with_the_port_and_the_remedy(self):
        first = self.serve()
        second = self.cwo("serve", "--port", first.port, "--http", "off", "--no-discovery")
        self.assertEqual(second.finish(), 1)
        self.assertEqual(len(second.err), 1)
        self.assertRegex(second.err[0], f"{first.port} is already in use.*--port")

    def test_ctrl_c_tells_the_clients_and_exits_cleanly(self):
        server = self.serve()
        client = self.connect(server)
        self.assertEqual(server.stop(signal.SIGINT), 0)
        self.assertEqual(client.expect("error")["code"], "shutdown")

    def test_name_cannot_forge_a_log_line(self):
        server = self.serve()
        self.connect(server).send(transform(characterName="Eve\nforged\x1b[2J"))
        server.expect(r"Eve\?forged\?\[2J", server.err)

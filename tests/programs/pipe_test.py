"""cwo pipe, and the example bots that are built on it."""

import json
import os
import re
import subprocess
import sys

from support.json_client import SANCTUARY, chat, transform
from support.processes import CWO, SOURCE_DIR, ProcessTest, free_port, wait_for


def write(process, *packets):
    for packet in packets:
        print(packet if isinstance(packet, str) else json.dumps(packet), file=process.popen.stdin, flush=True)


def packets(process, kind, **fields):
    read = map(json.loads, list(process.out))
    return [each for each in read if each["type"] == kind and all(each.get(k) == v for k, v in fields.items())]


def expect(process, kind, count=1, **fields):
    wait_for(lambda: len(packets(process, kind, **fields)) >= count, lambda: f"{kind} {fields} in {process.out[-9:]}")
    return packets(process, kind, **fields)[count - 1]


class PipeTest(ProcessTest):
    def pipe(self, server, *arguments):
        process = self.cwo("pipe", server.address, *arguments, stdin=subprocess.PIPE)
        process.id = expect(process, "welcome")["playerId"]
        return process

    def pour(self, text, *arguments):
        """Runs a pipe whose input is a file."""
        path = os.path.join(self.folder, "input")
        with open(path, "w", encoding="utf-8", newline="") as file:
            file.write(text)
        with open(path, "rb") as file:
            return self.cwo("pipe", *arguments, stdin=file)


class Pipe(PipeTest):
    def test_two_scripts_talk_and_see_each_other_behind_a_password(self):
        server = self.serve("--password", "nuka")
        nora = self.pipe(server, "--password", "nuka", "--name", "Nora")
        sam = self.pipe(server, "--password", "nuka", "--cell", "17DF7")
        write(nora, chat("Привет"), transform(placeName="Cellar", isAiming=True, extra={"a.b": 1, "a.c": [2]}))
        said = expect(sam, "event", playerId=nora.id, name="Nora")
        self.assertEqual(said["data"], {"text": "Привет"})
        seen = expect(sam, "transform", characterName="Nora", placeName="Cellar", isAiming=True)
        self.assertEqual(seen["extra"], {"a.b": 1, "a.c": [2]})
        write(nora, transform(x=5.0, extra={"a.b": None}))
        expect(sam, "transform", x=5.0, extra={"a.b": None})
        expect(nora, "transform", playerId=sam.id, cellId="00017DF7")
        nora.popen.stdin.close()
        self.assertEqual(nora.finish(), 0)
        expect(sam, "disconnect", playerId=nora.id)

    def test_a_file_is_sent_whole_before_the_pipe_leaves_and_its_bad_lines_are_answered(self):
        server = self.serve()
        reader = self.connect(server)
        events = [json.dumps({"type": "event", "channel": "a.b", "data": number}) for number in range(50)]
        bad = ["{", json.dumps(chat("")), json.dumps(chat("psst", to=99))]
        pipe = self.pour("\ufeff" + "\r\n".join([*bad, *events, json.dumps(transform(x=7.0))]), server.invite)
        self.assertEqual([reader.expect("event")["data"] for _ in events], list(range(50)))
        self.assertEqual(pipe.finish(), 0)
        self.assertEqual([each["code"] for each in packets(pipe, "error")], ["bad_json", "bad_event", "not_delivered"])
        self.assertEqual(self.connect(server).id, 3)

    def test_events_past_the_servers_limits_wait_their_turn(self):
        server = self.serve()
        reader = self.connect(server)
        events = [chat(str(line)) for line in range(6)]
        events += [{"type": "event", "channel": "a.b", "data": number} for number in range(70)]
        pipe = self.pour("\n".join(map(json.dumps, events)), server.invite)
        self.assertEqual([reader.expect("event")["data"] for _ in events], [event["data"] for event in events])
        self.assertEqual((pipe.finish(), packets(pipe, "error")), (0, []))

    def test_input_that_is_left_when_the_time_is_up_is_warned_of(self):
        pipe = self.pour(f"{json.dumps(chat('Hello'))}\n" * 60, self.serve().invite, "--seconds", "5")
        pipe.expect("before all of the input was sent", pipe.err)
        self.assertEqual(pipe.finish(), 0)

    def test_an_event_is_heard_where_the_script_stood_when_it_wrote_it(self):
        server = self.serve()
        cells = {cell: self.connect(server) for cell in ("A1", "B2")}
        for cell, client in cells.items():
            client.send(transform(cellId=cell))
        cells["A1"].expect(cellId="000000B2")
        cells["B2"].expect(cellId="000000A1")
        lines = [
            json.dumps(packet)
            for cell in [*cells] * 5
            for packet in (transform(cellId=cell), {"type": "event", "channel": "a.b", "to": "near", "data": cell})
        ]
        self.pour("\n".join(lines), server.address)
        for cell, client in cells.items():
            self.assertEqual([client.expect("event")["data"] for _ in range(5)], [cell] * 5)

    def test_without_poses_it_prints_joins_changes_leaves_and_chat(self):
        server = self.serve()
        for flags in ([], ["--plain"]):
            quiet = self.pipe(server, "--no-poses", *flags)
            walker = self.connect(server)
            walker.send(transform(characterName="Nora"))
            expect(quiet, "transform")
            for step in range(50):
                walker.send(transform(x=step))
            walker.send(transform(**SANCTUARY, placeName="Sanctuary"))
            expect(quiet, "transform", placeName="Sanctuary")
            walker.send(chat("Bye"))
            walker.socket.shutdown(1)
            expect(quiet, "disconnect")
            kinds = [json.loads(line)["type"] for line in quiet.out]
            self.assertEqual(kinds, ["welcome", "transform", "transform", "event", "disconnect"])
            quiet.stop()

    def test_stay_outlasts_stdin_and_a_restart_of_the_server(self):
        server = self.serve(port=free_port())
        pipe = self.pour("", server.address, "--stay")
        self.connect(server).send(transform())
        player = expect(pipe, "transform")["playerId"]
        server.kill()
        expect(pipe, "disconnect", playerId=player)
        self.serve(port=server.port)
        expect(pipe, "welcome", count=2)

    def test_refusal_reaches_the_script_and_the_exit_status(self):
        pipe = self.pour("", self.serve("--password", "nuka").address, "--password", "cola")
        self.assertEqual(pipe.finish(), 1)
        self.assertTrue(packets(pipe, "error", code="wrong_password", fatal=True))

    def test_input_that_cannot_be_delivered_is_a_failure_with_its_cause(self):
        pipe = self.pour(json.dumps(chat("Hello")), f"127.0.0.1:{free_port()}")
        self.assertEqual(pipe.finish(), 1)
        self.assertIn("Cannot reach", pipe.err[-1])
        pipe = self.pour("x" * 70_000, self.serve().address)
        self.assertEqual(pipe.finish(), 1)
        self.assertTrue(packets(pipe, "error", code="line_too_long", fatal=True))
        pipe = self.pour("{}\n" * 500_000, f"127.0.0.1:{free_port()}")
        self.assertEqual(pipe.finish(), 1)

    def test_password_that_the_server_does_not_have_is_a_refusal(self):
        pipe = self.pour("", self.serve().address, "--password", "nuka")
        self.assertEqual(pipe.finish(), 1)
        self.assertIn("does not know this password", pipe.err[-1])


class Watch(PipeTest):
    def test_name_of_one_who_only_listens_reaches_the_server(self):
        server = self.serve()
        for name, flags in (("Onlooker", []), ("Plain", ["--plain"])):
            self.cwo("watch", server.address, "--name", name, *flags)
            server.expect(f'is "{name}"', server.err)


class Examples(PipeTest):
    def sample(self, name, server, *arguments):
        script = os.path.join(SOURCE_DIR, "samples", name)
        return self.start([sys.executable, script, *CWO, "pipe", server.invite, *arguments], stdin=subprocess.PIPE)

    def test_guide_greets_and_answers(self):
        server = self.serve("--password", "nuka")
        self.sample("guide.py", server, "--password", "nuka")
        server.expect('is "Guide"', server.err)
        nora = self.pipe(server, "--password", "nuka", "--name", "Nora")
        write(nora, transform(placeName="Root Cellar"))
        self.assertIn("Welcome", expect(nora, "event", name="Guide", to=nora.id)["data"]["text"])
        write(nora, '{"type":"event","channel":"a.b","data":%s}' % ("1" * 5000), chat("Where is NORA?"))
        expect(nora, "event", data={"text": "Nora is in Root Cellar."})
        write(nora, chat("who"))
        expect(nora, "event", data={"text": "On now: Nora"})

    def test_bridge_carries_chat_both_ways_as_text_and_leaves_with_its_input(self):
        server = self.serve()
        nora = self.connect(server)
        nora.send(transform(characterName="Nora"))
        bridge = self.sample("chat_bridge.py", server, "--name", "Bridge")
        bridge.expect(r"\* Nora is on")
        write(bridge, "Hello from outside")
        hello = nora.expect("event", name="Bridge")
        self.assertEqual(hello["data"], {"text": "Hello from outside"})
        nora.send(chat("Psst") | {"to": hello["playerId"]})
        bridge.expect(r"\(Nora whispers\) Psst")
        nora.send(chat("Hi\x1b[2J"))
        bridge.expect(r"<Nora> Hi\?\[2J")
        nora.socket.shutdown(1)
        bridge.expect(r"\* Nora left")
        bridge.popen.stdin.close()
        self.assertEqual(bridge.finish(), 0)

    def test_script_in_the_manual_talks_back(self):
        server = self.serve()
        with open(os.path.join(SOURCE_DIR, "docs", "modding.md"), encoding="utf-8") as page:
            script = re.search(r"```python\n(.*?)```", page.read(), re.DOTALL)[1]
        self.assertLessEqual(len(script.splitlines()), 10)
        script = script.replace('"cwo", "pipe"', f'{CWO[0]!r}, "pipe", {server.address!r}')
        self.start([sys.executable, "-c", script])
        server.expect('is "Echo"', server.err)
        nora = self.pipe(server, "--name", "Nora")
        write(nora, chat("Hello"))
        expect(nora, "event", name="Echo", data={"text": "I heard you, Nora"})
